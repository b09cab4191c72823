#include "cli/options.h"
#include "driver/load.h"
#include "driver/run.h"
#include "ir/print.h"
#include "report/format.h"
#include "rules/rule.h"
#include "support/files.h"

#include <unistd.h>

enum {
    EXIT_CLEAN,
    EXIT_FINDINGS,
    EXIT_TROUBLE,
};

static int fail(const char *message)
{
    fprintf(stderr, "cudalint: error: %s\n", message);
    return EXIT_TROUBLE;
}

static int lint(Arena *arena, const Options *options)
{
    Report report = {0};
    const char *error = run_lint(arena, &options->settings, &(Sources){.arena = arena}, &report);
    if (error)
        return fail(error);
    Printer printer = {arena, stdout, path_resolve(arena, "."), isatty(STDOUT_FILENO) && !getenv("NO_COLOR")};
    print_full(&printer, &report);
    fflush(stdout);
    int status = report.findings.count ? EXIT_FINDINGS : EXIT_CLEAN;
    vec_each (notice, &report.notices) {
        bool is_partial = notice->kind == NOTICE_PARTLY_ANALYSED;
        fprintf(stderr, "cudalint: %s: %s analysed: %s%s%s\n", path_relative(notice->path, printer.directory),
                is_partial ? "partly" : "not", notice->cause, notice->cure ? "; try " : "",
                notice->cure ? notice->cure : "");
        status = !is_partial || options->strict ? EXIT_TROUBLE : status;
    }
    fprintf(stderr, "%zu findings in %zu files\n", report.findings.count, report.file_count);
    return status;
}

static int dump_ir(Arena *arena, const Options *options)
{
    Program program = {.arena = arena};
    const char *error = load_program(&options->settings, &(Sources){.arena = arena}, &program, &(Report){0});
    vec_each (unit, &program.units)
        unit_print(*unit, stdout);
    return error ? fail(error) : EXIT_CLEAN;
}

static int explain(const Strings *names)
{
    const Rule *rule = names->count == 1 ? rule_named(names->items[0]) : NULL;
    if (!rule)
        return fail("explain needs one rule's name; see 'cudalint rules'");
    printf("%s: %s\n\n%s\n", rule->name, rule->summary, rule->explanation);
    return EXIT_CLEAN;
}

static int dispatch(Arena *arena, const Options *options)
{
    switch (options->command) {
    case COMMAND_LINT:
        return lint(arena, options);
    case COMMAND_DUMP_IR:
        return dump_ir(arena, options);
    case COMMAND_EXPLAIN:
        return explain(&options->settings.paths);
    case COMMAND_RULES:
        for (size_t i = 0; i < rule_count(); i++)
            printf("%-26s %s\n", rule_at(i)->name, rule_at(i)->summary);
        break;
    case COMMAND_HELP:
        fputs(usage_text(), stdout);
        break;
    case COMMAND_VERSION:
        puts("cudalint " CUDALINT_VERSION);
    }
    return EXIT_CLEAN;
}

int main(int count, char **arguments)
{
    Arena arena = {0};
    Options options = {0};
    const char *error = parse_options(&arena, count, arguments, &options);
    int status = error ? fail(error) : dispatch(&arena, &options);
    arena_free(&arena);
    return status;
}
