#include "driver/analyse.h"

#include "rules/rule.h"

enum {
    MOST_VARIANTS = 8, // a tie that would make more is left unresolved
};

typedef struct {
    Arena *arena;
    Sources *sources;
    const Analysis *analysis;
    Report *report;
    Map hosted; // where the functions are written that a host of a header has in its unit
    bool skips_callers;
    bool caller_was_cut_short;
} Checking;

static const char *place_of(Arena *arena, Callee callee)
{
    Span span = callee.function->span;
    return text_format(arena, "%u %s", span.begin, unit_file_path(callee.unit, span.file));
}

static void note_hosted(Checking *checking, const Unit *host)
{
    vec_each (function, &host->functions)
        if (function->body && function->span.file != UNIT_MAIN_FILE)
            map_add_text(checking->arena, &checking->hosted,
                         place_of(checking->arena, (Callee){host, function}));
}

static bool is_own(const Checking *checking, const Unit *unit)
{
    vec_each (neighbourhood, &checking->analysis->neighbourhoods)
        if ((*neighbourhood)->own->unit == unit)
            return true;
    return false;
}

static bool may_start_at(void *context, Callee callee)
{
    Checking *checking = context;
    if (is_own(checking, callee.unit))
        return !checking->hosted.count ||
               (callee.function->span.file == UNIT_MAIN_FILE &&
                !map_get_text(&checking->hosted, place_of(checking->arena, callee)).number);
    vec_each (neighbourhood, &checking->analysis->neighbourhoods)
        if (map_get(&(*neighbourhood)->callers, (const void *)&callee.function, sizeof(const Function *))
                .number)
            return !checking->skips_callers;
    return false;
}

static void check_trace(void *context, const Trace *trace)
{
    Checking *checking = context;
    checking->caller_was_cut_short |= trace->cut_short && !is_own(checking, trace->root.unit);
    rules_apply(checking->arena, checking->sources, checking->analysis->rules, trace, checking->report);
}

static void check_program(Checking checking, const Program *program)
{
    const Wrappers *wrappers = checking.analysis->neighbourhoods.items[0]->wrappers;
    const Cache *cache = checking.analysis->cache;
    analyse_program(program, wrappers, cache, may_start_at, check_trace, &checking);
    // A caller that is too large to follow must not cost the file its own checks.
    checking.skips_callers = checking.caller_was_cut_short;
    if (checking.skips_callers)
        analyse_program(program, wrappers, cache, may_start_at, check_trace, &checking);
}

static void keep_common(Findings *findings, const Findings *others)
{
    size_t kept = 0;
    vec_each (finding, findings) {
        bool is_common = false;
        vec_each (other, others)
            is_common |= findings_coincide(*finding, *other);
        if (is_common)
            findings->items[kept++] = *finding;
    }
    findings->count = kept;
}

void analyse(Arena *arena, Sources *sources, const Analysis *analysis, Report *report)
{
    const Neighbourhood *first = analysis->neighbourhoods.items[0];
    Checking checking = {arena, sources, analysis, report};
    vec_each (host, &first->hosts)
        note_hosted(&checking, (*host)->unit);
    size_t tie_count = 0;
    size_t variants = 1;
    while (tie_count < first->ties.count && variants * first->ties.items[tie_count].count <= MOST_VARIANTS)
        variants *= first->ties.items[tie_count++].count;
    for (size_t variant = 0; variant < variants; variant++) {
        Program *program = neighbourhood_link(arena, first);
        for (size_t i = 0, choice = variant; i < tie_count; choice /= first->ties.items[i++].count)
            vec_push(arena, &program->preferred,
                     first->ties.items[i].items[choice % first->ties.items[i].count]);
        Findings earlier = report->findings;
        report->findings = (Findings){0};
        check_program(checking, program);
        if (variant)
            keep_common(&report->findings, &earlier);
    }
}
