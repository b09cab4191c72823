#include "cli/options.h"

#include "cli/option_table.h"
#include "cli/terminal.h"
#include "project/tree.h"
#include "support/paths.h"
#include "support/spelling.h"

#include <getopt.h>
#include <limits.h>
#include <sched.h>

#define NO_HEADING(title)

typedef enum {
#define X(name, ...) OPTION_##name,
    OPTION_TABLE(X, NO_HEADING)
#undef X
    OPTION_COUNT
} OptionKind;

typedef struct {
    char letter;
    const char *name;
    const char *value;
    const char *help;
} Option;

static const Option OPTIONS[] = {
#define X(name, ...) {__VA_ARGS__},
    OPTION_TABLE(X, NO_HEADING)
#undef X
};

enum {
    GETOPT_OPERAND = 1,
    GETOPT_FIRST_LONG = 256,
    MOST_JOBS = 1024,
};

static void print_option(FILE *out, Option option)
{
    enum {
        HELP_COLUMN = 30,
    };
    int width = fprintf(out, "  ");
    if (option.letter)
        width += fprintf(out, "-%c%s", option.letter, option.name ? ", " : "");
    if (option.name)
        width += fprintf(out, "--%s", option.name);
    if (option.value)
        width += fprintf(out, " %s", option.value);
    fprintf(out, "%*s  %s\n", HELP_COLUMN - width, "", option.help);
}

void print_usage(FILE *out)
{
    fputs("Finds races, missing waits, memory and launch faults, wrong timings, wrong pitches\n"
          "and slow kernels in CUDA sources.\n\n"
          "usage: cudalint [options] PATH... [-- compiler flags]\n"
          "       cudalint rules          list the rules\n"
          "       cudalint explain RULE   describe one, with an example\n"
          "       cudalint server         speak LSP on standard input and output\n\n"
          "A PATH is a file, a directory, or - for standard input.\n",
          out);
#define H(title) fputs("\n" title ":\n", out);
#define X(name, ...) print_option(out, OPTIONS[OPTION_##name]);
    OPTION_TABLE(X, H)
#undef X
#undef H
    fputs("\nExit codes: 0 no findings, 1 findings, 2 bad usage or a file not analysed.\n", out);
}

static const char *spelling_of(Arena *arena, OptionKind kind)
{
    return OPTIONS[kind].name ? text_format(arena, "--%s", OPTIONS[kind].name)
                              : text_format(arena, "-%c", OPTIONS[kind].letter);
}

static const char *take_number(Arena *arena, const char *value, long most, int *number)
{
    char *end;
    long parsed = strtol(value, &end, 10);
    *number = (int)(parsed < most ? parsed : most);
    return *end || parsed < 1 ? text_format(arena, "'%s' is not a positive whole number", value) : NULL;
}

static const char *take_choice(Arena *arena, Options *options, OptionKind kind, const char *value)
{
    static const char *const formats[] = {"full", "concise", "json", "sarif", "github", "gitlab"};
    static const char *const colours[] = {"auto", "always", "never"};
    const char *const severities[] = {severity_name(SEVERITY_WARNING), severity_name(SEVERITY_ERROR)};
    int index = 0;
    const char *error;
    if (kind == OPTION_FORMAT) {
        error = choose_name(arena, "format", value, formats, COUNT_OF(formats), &index);
        options->format = (FormatKind)index;
    } else if (kind == OPTION_COLOR) {
        error = choose_name(arena, "value", value, colours, COUNT_OF(colours), &index);
        options->colour = (ColourChoice)index;
    } else {
        error = choose_name(arena, "severity", value, severities, COUNT_OF(severities), &index);
        options->fail_on = (Severity)index;
    }
    return error;
}

static const char *take_rules(Arena *arena, const char *value, Selectors *selectors)
{
    return value[strspn(value, ", ")] ? parse_selectors(arena, value, selectors) : "no rule is named";
}

// The options that only set a flag or a text.
static bool take_plain(Options *options, OptionKind kind, const char *value)
{
    Settings *settings = &options->settings;
    bool *flags[OPTION_COUNT] = {
        [OPTION_NO_CONFIG] = &settings->overrides.is_isolated,
        [OPTION_PEDANTIC] = &settings->overrides.is_pedantic,
        [OPTION_QUIET] = &options->quiet,
        [OPTION_VERBOSE] = &settings->verbose,
        [OPTION_FIX] = &options->fix,
        [OPTION_DIFF] = &options->diff,
        [OPTION_EXIT_ZERO] = &options->exit_zero,
        [OPTION_STRICT] = &options->strict,
        [OPTION_COVERAGE] = &options->coverage,
        [OPTION_NO_CACHE] = &settings->no_cache,
    };
    const char **texts[OPTION_COUNT] = {
        [OPTION_STDIN_FILENAME] = &options->stdin_filename,
        [OPTION_DATABASE] = &settings->database,
        [OPTION_CUDA_PATH] = &settings->cuda_path,
        [OPTION_MEASURED] = &settings->measured,
        [OPTION_OUTPUT] = &options->output,
        [OPTION_BASELINE] = &options->baseline,
        [OPTION_WRITE_BASELINE] = &options->write_baseline,
    };
    if (flags[kind])
        *flags[kind] = true;
    if (texts[kind])
        *texts[kind] = value;
    return flags[kind] || texts[kind];
}

static const char *take_option(Arena *arena, Options *options, OptionKind kind, const char *value)
{
    Settings *settings = &options->settings;
    Overrides *overrides = &settings->overrides;
    if (OPTIONS[kind].value && !*value)
        return "its value is empty";
    if (take_plain(options, kind, value))
        return NULL;
    switch (kind) {
    case OPTION_SELECT:
        overrides->selection.replaces = true;
        return take_rules(arena, value, &overrides->selection.on);
    case OPTION_EXTEND_SELECT:
        return take_rules(arena, value, &overrides->selection.on);
    case OPTION_IGNORE:
        return take_rules(arena, value, &overrides->selection.off);
    case OPTION_REPORT_UNUSED:
        return take_rules(arena, "unused-suppression", &overrides->selection.on);
    case OPTION_EXCLUDE: {
        Strings patterns = text_split(arena, value, ',');
        vec_each (pattern, &patterns)
            vec_push(arena, &overrides->excludes, pattern_parse(arena, path_resolve(arena, "."), *pattern));
        return NULL;
    }
    case OPTION_CONFIG:
        overrides->file =
            path_join(arena, path_resolve(arena, path_directory(arena, value)), path_name(value));
        return NULL;
    case OPTION_INCLUDE:
    case OPTION_DEFINE:
    case OPTION_UNDEFINE:
        vec_push(arena, &settings->compiler_flags, text_format(arena, "-%c%s", OPTIONS[kind].letter, value));
        return NULL;
    case OPTION_FORMAT:
    case OPTION_COLOR:
    case OPTION_FAIL_ON:
        return take_choice(arena, options, kind, value);
    case OPTION_JOBS:
        return take_number(arena, value, MOST_JOBS, &settings->jobs);
    case OPTION_TIMEOUT:
        return take_number(arena, value, INT_MAX, &settings->timeout);
    case OPTION_MAX_MEMORY:
        return take_number(arena, value, INT_MAX, &settings->max_memory);
    case OPTION_MAX_FILE_SIZE:
        return take_number(arena, value, INT_MAX, &settings->max_file_size);
    case OPTION_MAX_DEPTH:
        return take_number(arena, value, INT_MAX, &settings->max_depth);
    case OPTION_HELP:
    case OPTION_VERSION:
        options->command = kind == OPTION_HELP ? COMMAND_HELP : COMMAND_VERSION;
        return NULL;
    default:
        return NULL;
    }
}

static const char *unknown_option(Arena *arena, const char *argument)
{
    const char *name = text_slice(arena, argument, strcspn(argument, "="));
    Strings names = {0};
    for (OptionKind kind = 0; kind < OPTION_COUNT; kind++)
        if (OPTIONS[kind].name)
            vec_push(arena, &names, spelling_of(arena, kind));
    if (strings_contain(&names, name))
        return text_format(arena, "option '%s' takes no value", name);
    if (text_starts_with(name, "--") || strings_contain(&names, text_format(arena, "-%s", name)))
        return unknown_name(arena, "option", name, &names);
    return text_format(arena, "unknown option '%s'; compiler flags go after '--'", argument);
}

// getopt takes any unique start of a name. Each such start would have to keep working for ever.
static bool is_spelled_out(Arena *arena, const char *argument, OptionKind kind)
{
    return !text_starts_with(argument, "--") ||
           text_equal(text_slice(arena, argument, strcspn(argument, "=")), spelling_of(arena, kind));
}

static OptionKind kind_of_code(int code)
{
    OptionKind kind = 0;
    while (kind < OPTION_COUNT && code != GETOPT_FIRST_LONG + (int)kind &&
           (!code || code != OPTIONS[kind].letter))
        kind++;
    return kind;
}

static const char *take_arguments(Arena *arena, int count, char **arguments, Options *options)
{
    Buffer letters = {0};
    VEC(struct option) names = {0};
    buffer_format(arena, &letters, "-:");
    for (OptionKind kind = 0; kind < OPTION_COUNT; kind++) {
        Option option = OPTIONS[kind];
        if (option.letter)
            buffer_format(arena, &letters, "%c%s", option.letter, option.value ? ":" : "");
        if (option.name)
            vec_push(arena, &names,
                     (struct option){option.name, option.value ? required_argument : no_argument, NULL,
                                     GETOPT_FIRST_LONG + (int)kind});
    }
    vec_push(arena, &names, (struct option){0});
    for (int at = optind, code;
         (code = getopt_long(count, arguments, letters.items, names.items, NULL)) != -1; at = optind) {
        OptionKind kind = kind_of_code(code == ':' ? optopt : code);
        const char *error = NULL;
        if (code == GETOPT_OPERAND)
            vec_push(arena, &options->settings.paths, optarg);
        else if (kind == OPTION_COUNT || !is_spelled_out(arena, arguments[at], kind))
            return unknown_option(arena, arguments[at]);
        else if (code == ':')
            return text_format(arena, "option '%s' needs a value: %s", arguments[at], OPTIONS[kind].value);
        else
            error = take_option(arena, options, kind, optarg ? optarg : "");
        if (error)
            return text_format(arena, "%s: %s", spelling_of(arena, kind), error);
    }
    return NULL;
}

// A hook or xargs appends its files after the flags.
static void take_compiler_flags(Arena *arena, char **flags, Settings *settings)
{
    for (char **flag = flags; *flag; flag++) {
        bool is_value = flag != flags && text_among(flag[-1], "-include --pre-include -imacros -o");
        bool is_source = **flag != '-' && !is_value && file_kind(*flag) != FILE_OTHER;
        vec_push(arena, is_source && is_file(*flag) ? &settings->paths : &settings->compiler_flags, *flag);
    }
}

// A directory named like a command is still reached as ./NAME.
static void take_command(Options *options)
{
    static const char *const names[] = {
        [COMMAND_RULES] = "rules",     [COMMAND_EXPLAIN] = "explain", [COMMAND_SERVER] = "server",
        [COMMAND_DUMP_IR] = "dump-ir", [COMMAND_HELP] = "help",
    };
    Strings *paths = &options->settings.paths;
    for (Command command = COMMAND_RULES; paths->count && command < COUNT_OF(names); command++) {
        if (text_equal(paths->items[0], names[command])) {
            options->command = command;
            *paths = (Strings){paths->items + 1, paths->count - 1};
            return;
        }
    }
}

static const char *settle_input(Arena *arena, Options *options)
{
    Strings *paths = &options->settings.paths;
    options->reads_stdin = strings_contain(paths, "-") || options->stdin_filename;
    if (!options->reads_stdin)
        return paths->count ? NULL : "no files given; try 'cudalint .' or 'cudalint --help'";
    if (paths->count > 1 || (paths->count && !text_equal(paths->items[0], "-")))
        return "standard input cannot be linted together with other paths";
    *paths = (Strings){0};
    vec_push(arena, paths, options->stdin_filename ? options->stdin_filename : "<stdin>.cu");
    return NULL;
}

static const char *find_conflict(const Options *options)
{
    if (options->write_baseline && (options->fix || options->diff))
        return "--write-baseline cannot be combined with --fix or --diff";
    if (options->diff && options->format > FORMAT_CONCISE)
        return "--diff prints a patch, so it cannot be combined with that --format";
    if (options->settings.overrides.file && options->settings.overrides.is_isolated)
        return "--config cannot be combined with --no-config";
    if (options->command == COMMAND_RULES && options->settings.paths.count)
        return "'rules' takes no arguments; to lint a directory of that name, write ./rules";
    if (options->command == COMMAND_SERVER && options->settings.paths.count)
        return "'server' takes no paths; to lint a directory of that name, write ./server";
    return NULL;
}

static int usable_processors(void)
{
    cpu_set_t set;
    return sched_getaffinity(0, sizeof set, &set) == 0 ? CPU_COUNT(&set) : 1;
}

const char *parse_options(Arena *arena, int count, char **arguments, Options *options)
{
    Settings *settings = &options->settings;
    settings->jobs = usable_processors();
    const char *error = take_arguments(arena, count, arguments, options);
    if (error || options->command != COMMAND_LINT)
        return error;
    take_command(options);
    take_compiler_flags(arena, arguments + optind, settings);
    settings->show_progress =
        is_capable_terminal(stderr) && !options->quiet && options->command == COMMAND_LINT;
    error = find_conflict(options);
    return error || options->command != COMMAND_LINT ? error : settle_input(arena, options);
}
