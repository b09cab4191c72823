#include "driver/run.h"

#include "driver/load.h"
#include "rules/rule.h"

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

const char *run_lint(Arena *arena, const Settings *settings, Sources *sources, Report *report)
{
    Program program = {.arena = arena};
    const char *error = load_program(settings, sources, &program, report);
    if (error)
        return error;
    analyse_program(&program, &settings->wrappers, check_trace, &(Run){arena, settings, sources, report});
    findings_settle(&report->findings);
    return NULL;
}
