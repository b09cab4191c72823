#include "cli/output.h"

#include "cli/explain.h"
#include "cli/terminal.h"
#include "project/tree.h"
#include "report/coverage.h"
#include "report/diff.h"
#include "support/paths.h"
#include "support/unicode.h"

#include <errno.h>
#include <unistd.h>

static bool has_output_file(const Options *options)
{
    return options->output && !text_equal(options->output, "-");
}

static bool is_named_like_source(const char *path)
{
    return file_kind(path) != FILE_OTHER ||
           text_among(path_extension(path),
                      ".cppm .ixx .def .cuinl .hip .cl .ptx .f .f90 .F90 .cuf .m .mm .py .cmake");
}

bool check_output_path(Arena *arena, const Options *options, const Report *report)
{
    if (!has_output_file(options))
        return true;
    const char *resolved = path_resolve(arena, options->output);
    // As in `cudalint -o src/*.cu`, with the report's name forgotten.
    if (is_named_like_source(options->output) || is_named_like_source(resolved))
        return !fail("--output: %s is named like a source file, so it is left alone", options->output);
    Strings named = paths_resolve(arena, &options->settings.paths);
    if (strings_contain(&named, resolved) || strings_contain(&report->files, resolved))
        return !fail("--output: %s is being linted, so it is left alone", options->output);
    return true;
}

static Printer printer_for(Arena *arena, FILE *out)
{
    const char *directory = path_resolve(arena, ".");
    const char *repository = repository_of(arena, directory);
    return (Printer){arena, out, directory, repository ? repository : directory,
                     .rules = help_for_all_rules(arena)};
}

static bool text_report_lists_gaps(const Options *options)
{
    return options->coverage && options->format <= FORMAT_CONCISE && !options->diff &&
           (!options->write_baseline || options->output);
}

static bool deliver(Arena *arena, const Options *options, FILE *stream, const char *data, size_t size)
{
    if (!has_output_file(options))
        return fwrite(data, 1, size, stream) == size; // main tells of a failure
    return file_deliver(arena, options->output, data, size) ||
           !fail("cannot write %s: %s", options->output, strerror(errno));
}

bool write_report(Arena *arena, const Options *options, const Report *report)
{
    static Format *const formats[] = {
        [FORMAT_FULL] = print_full,   [FORMAT_CONCISE] = print_concise, [FORMAT_JSON] = print_json,
        [FORMAT_SARIF] = print_sarif, [FORMAT_GITHUB] = print_github,   [FORMAT_GITLAB] = print_gitlab,
    };
    // Standard output carries the fixed text of standard input.
    FILE *stream = options->reads_stdin && options->fix ? stderr : stdout;
    char *data = NULL;
    size_t size = 0;
    Printer printer = printer_for(arena, open_memstream(&data, &size));
    if (!printer.out)
        return !fail("cannot write the report: %s", strerror(errno));
    printer.colour =
        has_output_file(options) ? options->colour == COLOUR_ALWAYS : wants_colour(options->colour, stream);
    formats[options->format](&printer, report);
    if (text_report_lists_gaps(options))
        print_gaps(&printer, report);
    if (has_output_file(options) && options->format <= FORMAT_CONCISE)
        print_each_notice(&printer, report);
    fclose(printer.out);
    bool is_written = deliver(arena, options, stream, data, size);
    free(data);
    return is_written;
}

// A patch on a terminal is there to be read, so its bytes need not stay as they are.
static Buffer readable_patch(Arena *arena, const Buffer *patch, bool colour)
{
    Buffer shown = {0};
    Strings lines = text_split(arena, buffer_text(patch), '\n');
    vec_each (line, &lines) {
        static const char signs[] = "-+@";
        static const char *const codes[] = {"\033[31m", "\033[32m", "\033[36m"};
        const char *sign = colour ? strchr(signs, **line) : NULL;
        buffer_format(arena, &shown, "%s", sign ? codes[sign - signs] : "");
        for (const char *at = *line; *at && !text_equal(at, "\r"); at += character_at(at).size) {
            if (*at == '\t')
                buffer_append(arena, &shown, at, 1);
            else
                append_printable(arena, &shown, at);
        }
        buffer_format(arena, &shown, "%s\n", sign ? "\033[0m" : "");
    }
    return shown;
}

bool write_patch(Arena *arena, const Options *options, const Revisions *revisions)
{
    const char *directory = path_resolve(arena, ".");
    bool is_for_reading =
        !has_output_file(options) && (isatty(STDOUT_FILENO) || options->colour == COLOUR_ALWAYS);
    Buffer patch = {0};
    vec_each (revision, revisions) {
        const Source *original = revision->original;
        Buffer text = {(char *)original->written, original->size};
        Buffer bytes;
        bool as_bytes = !is_for_reading && source_encode(arena, original, &text, &bytes);
        append_diff(arena, &patch, path_from(arena, directory, original->path), as_bytes ? &bytes : &text,
                    as_bytes ? &revision->bytes : &revision->text);
    }
    if (is_for_reading)
        patch = readable_patch(arena, &patch, wants_colour(options->colour, stdout));
    return deliver(arena, options, stdout, buffer_text(&patch), patch.count);
}

void tell_notices(Arena *arena, const Options *options, const Report *report)
{
    fflush(stdout);
    Printer printer = printer_for(arena, stderr);
    (options->coverage ? print_each_notice : print_notices_by_cause)(&printer, report);
    if ((options->strict || options->coverage) && !text_report_lists_gaps(options))
        print_gaps(&printer, report);
    if (report->stale_recording)
        fprintf(stderr, "cudalint: the recording gives no figures: %s; build and record again\n",
                text_printable(arena, report->stale_recording));
}

const char *counted(Arena *arena, size_t count, const char *noun)
{
    return text_format(arena, "%zu %s%s", count, noun, count == 1 ? "" : "s");
}

static void tell_coverage(Arena *arena, const Options *options, const Report *report)
{
    Coverage coverage = coverage_of(arena, report);
    if (!coverage.kernels && !coverage.partial_functions)
        return;
    Buffer partial = {0};
    if (coverage.partial_kernels)
        buffer_format(arena, &partial, "%s", counted(arena, coverage.partial_kernels, "kernel"));
    if (coverage.partial_functions)
        buffer_format(
            arena, &partial, "%s%s", partial.count ? " and " : "",
            counted(arena, coverage.partial_functions, partial.count ? "other function" : "function"));
    fprintf(stderr, "Checked %s", counted(arena, coverage.kernels - coverage.partial_kernels, "kernel"));
    if (partial.count)
        fprintf(stderr, " in full; %s partly analysed%s", partial.items,
                options->coverage || options->strict ? "" : " (--coverage tells why)");
    fputc('\n', stderr);
}

void tell_summary(Arena *arena, const Options *options, const Report *report, size_t fixed_count)
{
    tell_coverage(arena, options, report);
    size_t errors = 0;
    size_t fixable = 0;
    vec_each (finding, &report->findings) {
        errors += (*finding)->severity == SEVERITY_ERROR;
        fixable += (*finding)->fix.count > 0;
    }
    size_t by_kind[2] = {0};
    Map seen = {0};
    vec_each (notice, &report->notices)
        by_kind[notice->kind] += map_add_text(arena, &seen, notice->path);
    const struct {
        size_t count;
        const char *what;
    } details[] = {
        {errors, errors == 1 ? "error" : "errors"},
        {options->diff || options->fix ? 0 : fixable, "fixable with --fix"},
        {fixed_count, options->diff ? "fixed by the patch" : "fixed"},
        {report->suppressed_count, "suppressed"},
        {report->accepted_count, "in the baseline"},
        {report->pedantic.count, "more with --pedantic"},
        {by_kind[NOTICE_PARTLY_ANALYSED], "partly analysed"},
        {by_kind[NOTICE_NOT_ANALYSED], "not analysed"},
    };
    Buffer listed = {0};
    for (size_t i = 0; i < COUNT_OF(details); i++)
        if (details[i].count)
            buffer_format(arena, &listed, "%s%zu %s", listed.count ? ", " : " (", details[i].count,
                          details[i].what);
    const char *found =
        report->findings.count ? counted(arena, report->findings.count, "finding") : "No findings";
    if (report->file_count || report->notices.count)
        fprintf(stderr, "%s in %s", found, counted(arena, report->file_count, "file"));
    else
        fprintf(stderr, "No CUDA files to lint%s",
                report->has_exclusions ? " outside the excluded paths" : "");
    fprintf(stderr, "%s%s\n", buffer_text(&listed), listed.count ? ")" : "");
    Printer printer = printer_for(arena, stderr);
    print_ranking(&printer, report);
}
