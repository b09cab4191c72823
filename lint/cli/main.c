#include "cli/explain.h"
#include "cli/lint.h"
#include "cli/terminal.h"
#include "driver/loader.h"
#include "ir/print.h"
#include "server/server.h"

#include <errno.h>
#include <signal.h>

static int dump_ir(Arena *arena, Settings settings)
{
    Program program = {.arena = arena};
    settings.configs = configs_new(arena, &settings.overrides);
    const char *error = load_program(&settings, &(Sources){.arena = arena}, &program, &(Report){0});
    vec_each (unit, &program.units)
        unit_print(*unit, stdout);
    return error ? fail("%s", error) : EXIT_CLEAN;
}

static int dispatch(Arena *arena, const Options *options)
{
    switch (options->command) {
    case COMMAND_LINT:
        return lint(arena, options);
    case COMMAND_RULES:
        return list_rules();
    case COMMAND_EXPLAIN:
        return explain_rules(arena, &options->settings.paths);
    case COMMAND_SERVER:
        return serve(&options->settings);
    case COMMAND_DUMP_IR:
        return dump_ir(arena, options->settings);
    case COMMAND_HELP:
        print_usage(stdout);
        break;
    case COMMAND_VERSION:
        puts("cudalint " CUDALINT_VERSION);
    }
    return EXIT_CLEAN;
}

int main(int count, char **arguments)
{
    signal(SIGXFSZ, SIG_IGN); // so that a write past the limit on file sizes is an error like any other
    Arena arena = {0};
    Options options = {0};
    Baseline baseline = {0};
    const char *error = parse_options(&arena, count, arguments, &options);
    if (!error && options.baseline && !options.write_baseline) {
        error = baseline_read(&arena, options.baseline, &baseline);
        options.settings.baseline = &baseline;
    }
    int status = error ? fail("%s", error) : dispatch(&arena, &options);
    if (fflush(stdout) != 0 || ferror(stdout))
        status = fail("cannot write to standard output: %s", strerror(errno));
    arena_free(&arena);
    return status;
}
