#include "control/sift.h"

#include "report/coverage.h"

static bool is_selected(Configs *configs, Location location, const char *rule)
{
    return bitset_has(configs_reported(configs, location.source->path), selectable_index(rule));
}

static bool is_wanted(Configs *configs, const Finding *finding)
{
    return !counts_as_pedantic(finding) || configs_pedantic(configs, finding->location.source->path);
}

void configure_finding(Configs *configs, Finding *finding)
{
    finding->severity = configs_severity(configs, finding->location.source->path,
                                         selectable_index(finding->rule), finding->severity);
    vec_each (edit, &finding->fix) {
        if (configs_exclude(configs, edit->location.source->path)) {
            finding->fix.count = 0;
            return;
        }
    }
}

static Findings *findings_on_event(Arena *arena, Map *by_origin, Location origin)
{
    uintptr_t key[] = {(uintptr_t)origin.source, origin.begin, origin.end};
    MapValue *slot = map_slot(arena, by_origin, key, sizeof key);
    if (!slot->pointer)
        slot->pointer = arena_array(arena, Findings, 1);
    return slot->pointer;
}

static bool yields(const Finding *finding, const Findings *rivals)
{
    const char *preferred = rule_named(finding->rule)->yields_to;
    vec_each (rival, rivals)
        if (preferred && text_among((*rival)->rule, preferred) && (*rival)->severity >= finding->severity &&
            counts_as_pedantic(*rival) <= counts_as_pedantic(finding))
            return true;
    return false;
}

// A finding that is suppressed still replaces another: its cause was seen and accepted.
static Findings chosen_findings(Arena *arena, Configs *configs, Suppressions *suppressions,
                                const Findings *all)
{
    Findings selected = {0};
    Map by_origin = {0};
    vec_each (finding, all) {
        suppressions_cover(suppressions, *finding); // its comment is in use, whatever becomes of it
        if (!is_selected(configs, (*finding)->location, (*finding)->rule) ||
            ((*finding)->is_undecided && !(*finding)->measured.shows_fault))
            continue;
        configure_finding(configs, *finding);
        vec_push(arena, &selected, *finding);
        if ((*finding)->origin.source)
            vec_push(arena, findings_on_event(arena, &by_origin, (*finding)->origin), *finding);
    }
    Findings chosen = {0};
    vec_each (finding, &selected)
        if (!yields(*finding, findings_on_event(arena, &by_origin, (*finding)->origin)))
            vec_push(arena, &chosen, *finding);
    findings_settle(&chosen);
    return chosen;
}

static void sift_gaps(Arena *arena, Configs *configs, Report *report)
{
    vec_each (gap, &report->unsifted->gaps) {
        Unchecked told = *gap;
        told.rules = (Strings){0};
        vec_each (rule, &gap->rules)
            if (is_selected(configs, gap->location, *rule))
                vec_push(arena, &told.rules, *rule);
        if (told.rules.count)
            vec_push(arena, &report->gaps, told);
    }
}

void sift_report(Configs *configs, Suppressions *suppressions, Report *report)
{
    Arena *arena = suppressions->arena;
    Findings chosen = chosen_findings(arena, configs, suppressions, &report->findings);
    report->unsifted = arena_copy(arena, report, sizeof *report);
    report->findings = (Findings){0};
    report->gaps = (UncheckedPlaces){0};
    vec_each (finding, &chosen) {
        if (suppressions_cover(suppressions, *finding))
            report->suppressed_count++;
        else if (is_wanted(configs, *finding))
            vec_push(arena, &report->findings, *finding);
        else
            vec_push(arena, &report->pedantic, *finding);
    }
    sift_gaps(arena, configs, report);
    coverage_settle(arena, report);
}
