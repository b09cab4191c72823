#include "cli/lint.h"

#include "cli/output.h"
#include "cli/terminal.h"
#include "support/paths.h"
#include "support/unicode.h"

#include <errno.h>
#include <unistd.h>

typedef struct {
    Arena *arena;
    const Options *options;
    Sources sources;
    Buffer input; // what came on standard input
    Report report;
} Session;

static bool read_input(Session *session)
{
    char chunk[1 << 16];
    for (size_t size; (size = fread(chunk, 1, sizeof chunk, stdin));)
        buffer_append(session->arena, &session->input, chunk, size);
    if (ferror(stdin))
        return false;
    sources_set_unsaved(&session->sources,
                        path_resolve(session->arena, session->options->settings.paths.items[0]),
                        buffer_text(&session->input), session->input.count);
    return true;
}

static int exit_code(const Options *options, const Report *report)
{
    if (options->strict && (report->notices.count || report->gaps.count))
        return EXIT_TROUBLE;
    vec_each (notice, &report->notices)
        if (notice->kind == NOTICE_NOT_ANALYSED)
            return EXIT_TROUBLE;
    vec_each (finding, &report->findings)
        if ((*finding)->severity >= options->fail_on && !options->exit_zero && !options->write_baseline)
            return EXIT_FINDINGS;
    return EXIT_CLEAN;
}

static int conclude(Session *session, const Report *report, size_t fixed_count, bool is_delivered)
{
    tell_notices(session->arena, session->options, report);
    if (!session->options->quiet)
        tell_summary(session->arena, session->options, report, fixed_count);
    return is_delivered ? exit_code(session->options, report) : EXIT_TROUBLE;
}

static int accept_findings(Session *session)
{
    const Options *options = session->options;
    Arena *arena = session->arena;
    tell_notices(arena, options, &session->report);
    Strings linted = paths_resolve(arena, &options->settings.paths);
    size_t kept = 0;
    Configs *configs = configs_new(arena, &options->settings.overrides);
    const char *error =
        baseline_write(arena, options->write_baseline, &session->report, configs, &linted, &kept);
    if (error)
        return fail("%s", error);
    if (!options->quiet)
        fprintf(stderr, "Wrote %s to %s%s\n", counted(arena, session->report.findings.count, "finding"),
                text_printable(arena, options->write_baseline),
                kept ? text_format(arena, ", and kept %zu for files or rules outside this run", kept) : "");
    bool is_delivered = !options->output || write_report(arena, options, &session->report);
    return is_delivered ? exit_code(options, &session->report) : EXIT_TROUBLE;
}

static bool save(Session *session, const Revisions *revisions)
{
    if (session->options->reads_stdin) {
        const Buffer *text = revisions->count ? &revisions->items[0].bytes : &session->input;
        return fwrite(buffer_text(text), 1, text->count, stdout) == text->count;
    }
    bool is_saved = true;
    vec_each (revision, revisions) {
        const char *error = revision_save(session->arena, revision);
        if (error)
            is_saved =
                !fail("cannot fix %s: %s",
                      path_relative(revision->original->path, path_resolve(session->arena, ".")), error);
    }
    return is_saved;
}

static size_t count_fixed(const Report *before, const Report *after)
{
    return before->findings.count > after->findings.count ? before->findings.count - after->findings.count
                                                          : 0;
}

static int fix_findings(Session *session, const Settings *settings)
{
    const Options *options = session->options;
    Arena *arena = session->arena;
    Repair repair;
    const char *error =
        repair_findings(arena, settings, &session->sources, &session->report, options->reads_stdin, &repair);
    int status;
    if (error) {
        status = fail("%s", error);
    } else if (options->diff) {
        status = conclude(session, &session->report, count_fixed(&session->report, &repair.remaining),
                          write_patch(arena, options, &repair.revisions));
    } else if (save(session, &repair.revisions)) {
        status = conclude(session, &repair.remaining, count_fixed(&session->report, &repair.remaining),
                          write_report(arena, options, &repair.remaining));
    } else {
        // Some files are as they were, so only a new run can tell what is left.
        Report left = {0};
        Sources sources = {arena, .max_file_megabytes = session->sources.max_file_megabytes};
        if (!options->reads_stdin && !run_lint(arena, settings, &sources, &left) &&
            write_report(arena, options, &left))
            conclude(session, &left, count_fixed(&session->report, &left), false);
        status = EXIT_TROUBLE;
    }
    repair_free(&repair);
    return status;
}

// The formats that carry edits for another program to make.
static bool offers_fixes(const Options *options)
{
    return options->format == FORMAT_JSON || options->format == FORMAT_SARIF;
}

int lint(Arena *arena, const Options *options)
{
    Settings settings = options->settings;
    bool makes_fixes = options->fix || options->diff;
    settings.overrides.reviews_fixes = makes_fixes || offers_fixes(options);
    Session session = {arena, options, {arena, .max_file_megabytes = (size_t)settings.max_file_size}};
    if (!check_output_path(arena, options, &session.report))
        return EXIT_TROUBLE;
    if (options->reads_stdin && !read_input(&session))
        return fail("cannot read standard input: %s", strerror(errno));
    const char *error = run_lint(arena, &settings, &session.sources, &session.report);
    if (!error && offers_fixes(options) && !makes_fixes)
        error = review_offered_fixes(arena, &settings, &session.sources, &session.report);
    if (error)
        return fail("%s", error);
    // Only now is it known which files the named ones include.
    if (!check_output_path(arena, options, &session.report))
        return EXIT_TROUBLE;
    if (options->write_baseline)
        return accept_findings(&session);
    if (makes_fixes)
        return fix_findings(&session, &settings);
    return conclude(&session, &session.report, 0, write_report(arena, options, &session.report));
}
