#include "driver/run.h"

#include "control/sift.h"
#include "driver/faults.h"
#include "fix/review.h"
#include "measured/measured.h"
#include "support/heap.h"
#include "support/paths.h"

// A header that was not named may need its comments for an includer outside this run.
static void add_unused_suppressions(const Settings *settings, Suppressions *suppressions, Sources *sources,
                                    Report *report)
{
    Strings named = paths_resolve(suppressions->arena, &settings->paths);
    Map incomplete = {0};
    vec_each (notice, &report->notices) {
        map_add_text(suppressions->arena, &incomplete, notice->path);
        if (notice->location.source)
            map_add_text(suppressions->arena, &incomplete, notice->location.source->path);
    }
    vec_each (gap, &report->gaps)
        map_add_text(suppressions->arena, &incomplete, gap->location.source->path);
    vec_each (path, &report->files) {
        Bitset rules = configs_reported(settings->configs, *path);
        bool is_judged = bitset_has(rules, selectable_index(unused_suppression.name)) &&
                         path_is_among(*path, &named) &&
                         map_add_text(suppressions->arena, &incomplete, *path);
        const Source *source = is_judged ? sources_get(sources, *path) : NULL;
        Findings unused = {0};
        if (source)
            report_unused_suppressions(suppressions, source, rules, &unused);
        vec_each (finding, &unused) {
            configure_finding(settings->configs, *finding);
            vec_push(suppressions->arena, &report->findings, *finding);
        }
    }
}

const char *run_lint(Arena *arena, const Settings *settings, Sources *sources, Report *report)
{
    heap_expect_growth();
    Settings configured = *settings;
    Configs *configs = configured.configs = configs_new(arena, &settings->overrides);
    // Most mistakes in a configuration can be told before the slow part.
    vec_each (path, &settings->paths)
        configs_prepare(configs, *path);
    const char *error = configs_error(configs);
    Recording recording = {0};
    if (!error && settings->measured)
        error = measured_read(arena, settings->measured, &recording);
    if (!error)
        error = find_faults(arena, &configured, sources, report);
    if (error)
        return error;
    report->has_exclusions = configs_have_excluded(configs);
    if (settings->measured)
        measure_findings(arena, &recording, sources, report);

    Suppressions suppressions = {arena, .macros = {arena, sources, &report->files}};
    sift_report(configs, &suppressions, report);
    add_unused_suppressions(&configured, &suppressions, sources, report);
    findings_settle(&report->findings);
    if (settings->baseline) {
        report->accepted_count = baseline_subtract(arena, settings->baseline, &report->findings);
        baseline_subtract(arena, settings->baseline, &report->pedantic);
    }
    Strings named = paths_resolve(arena, &settings->paths);
    withdraw_foreign_fixes(arena, &report->findings, &named);
    withdraw_fixes_near_gaps(arena, &report->findings, report->unsifted);
    return configs_error(configs);
}
