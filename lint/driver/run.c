#include "driver/run.h"

#include "control/suppressions.h"
#include "driver/load.h"

typedef struct {
    Arena *arena;
    const Settings *settings;
    Sources *sources;
    Report *report;
} Run;

static void check_trace(void *context, const Trace *trace)
{
    const Run *run = context;
    Check check = {NULL,       trace,        trace->symbols,        trace->symbols->arena,
                   run->arena, run->sources, &run->report->findings};
    bitset_each (index, run->settings->rules) {
        check.rule = rule_at(index);
        vec_each (event, &trace->events)
            if (check.rule->events & ON(event->kind))
                check.rule->check(&check, event);
    }
    if (trace->cut_short) {
        const char *cause =
            text_format(run->arena, "'%s' is too large to follow to its end", callee_name(trace->root));
        vec_push(run->arena, &run->report->notices,
                 (Notice){NOTICE_PARTLY_ANALYSED, unit_file_path(trace->root.unit, UNIT_MAIN_FILE),
                          .cause = cause});
    }
}

static const char *find_faults(Arena *arena, const Settings *given, Sources *sources, Report *report)
{
    Program program = {.arena = arena};
    const char *error = load_program(given, sources, &program, report);
    if (error)
        return error;
    vec_each (unit, &program.units)
        vec_push(arena, &report->files, unit_file_path(*unit, UNIT_MAIN_FILE));
    Settings settings = settings_for_files(arena, given, &report->files);
    analyse_program(&program, &settings.wrappers, check_trace, &(Run){arena, &settings, sources, report});
    return NULL;
}

static bool is_reported(Configs *configs, const Finding *finding)
{
    return bitset_has(configs_reported(configs, finding->location.source->path),
                      selectable_index(finding->rule));
}

static void drop_silenced(Configs *configs, Suppressions *suppressions, Report *report)
{
    size_t kept = 0;
    vec_each (finding, &report->findings) {
        if (!is_reported(configs, *finding))
            continue;
        if (suppressions_cover(suppressions, *finding))
            report->suppressed_count++;
        else
            report->findings.items[kept++] = *finding;
    }
    report->findings.count = kept;
}

static void add_unused_suppressions(Configs *configs, Suppressions *suppressions, Sources *sources,
                                    Report *report)
{
    Map incomplete = {0};
    vec_each (notice, &report->notices) {
        map_add_text(suppressions->arena, &incomplete, notice->path);
        if (notice->location.source)
            map_add_text(suppressions->arena, &incomplete, notice->location.source->path);
    }
    vec_each (path, &report->files) {
        Bitset rules = configs_reported(configs, *path);
        bool is_judged = bitset_has(rules, selectable_index(unused_suppression.name)) &&
                         map_add_text(suppressions->arena, &incomplete, *path);
        const Source *source = is_judged ? sources_get(sources, *path) : NULL;
        if (source)
            report_unused_suppressions(suppressions, source, rules, &report->findings);
    }
}

static void apply_configuration(Configs *configs, Finding *finding)
{
    finding->severity =
        configs_severity(configs, finding->location.source->path, selectable_index(finding->rule));
    vec_each (edit, &finding->fix) {
        if (configs_exclude(configs, edit->location.source->path)) {
            finding->fix.count = 0;
            return;
        }
    }
}

const char *run_lint(Arena *arena, const Settings *settings, Sources *sources, Report *report)
{
    Settings configured = *settings;
    Configs *configs = configured.configs = configs_new(arena, &settings->overrides);
    // Most mistakes in a configuration can be told before the slow part.
    vec_each (path, &settings->paths)
        configs_prepare(configs, *path);
    const char *error = configs_error(configs);
    if (error || (error = find_faults(arena, &configured, sources, report)))
        return error;
    report->excluded_count = configs_excluded_count(configs);

    Suppressions suppressions = {arena};
    findings_settle(&report->findings);
    drop_silenced(configs, &suppressions, report);
    add_unused_suppressions(configs, &suppressions, sources, report);
    findings_settle(&report->findings);
    vec_each (finding, &report->findings)
        apply_configuration(configs, *finding);
    if (settings->baseline)
        report->accepted_count = baseline_subtract(arena, settings->baseline, &report->findings);
    return configs_error(configs);
}
