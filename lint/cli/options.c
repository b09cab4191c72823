#include "cli/options.h"

#include "rules/rule.h"

#include <getopt.h>
#include <unistd.h>

enum {
    OPTION_SELECT = 256,
    OPTION_EXTEND_SELECT,
    OPTION_IGNORE,
    OPTION_CUDA_PATH,
    OPTION_STRICT,
    OPTION_VERSION,
    OPTION_NO_CACHE,
};

const char *usage_text(void)
{
    return "usage: cudalint [options] PATH... [-- compiler flags]\n"
           "       cudalint rules\n"
           "       cudalint explain RULE\n\n"
           "  -I DIR                 add an include directory\n"
           "  -D NAME[=VALUE]        define a macro\n"
           "  -j N                   parse N files at a time\n"
           "  --select RULES         run only these rules or families, separated by commas\n"
           "  --extend-select RULES  run these as well\n"
           "  --ignore RULES         do not run these\n"
           "  --cuda-path DIR        use this CUDA Toolkit's headers\n"
           "  --strict               exit with 2 if a file was only partly analysed\n"
           "  --help, --version\n";
}

static const char *add_rules(Arena *arena, const char *list, Bitset *rules)
{
    Strings selectors = text_split(arena, list, ',');
    vec_each (selector, &selectors) {
        bool matched = false;
        for (size_t i = 0; i < rule_count(); i++) {
            const Rule *rule = rule_at(i);
            matched |= text_starts_with(rule->name, *selector);
            if (text_equal(rule->name, *selector) ||
                (!rule->is_opt_in && text_starts_with(rule->name, *selector)))
                *rules = bitset_with(arena, *rules, i);
        }
        if (!matched)
            return text_format(arena, "unknown rule '%s'; see 'cudalint rules'", *selector);
    }
    return NULL;
}

static void take_command(Options *options)
{
    static const char *const names[] = {
        [COMMAND_RULES] = "rules", [COMMAND_EXPLAIN] = "explain", [COMMAND_DUMP_IR] = "dump-ir"};
    Strings *paths = &options->settings.paths;
    for (Command command = COMMAND_RULES; paths->count && command < COUNT_OF(names); command++) {
        if (text_equal(paths->items[0], names[command])) {
            options->command = command;
            paths->items++;
            paths->count--;
            return;
        }
    }
}

const char *parse_options(Arena *arena, int count, char **arguments, Options *options)
{
    static const struct option long_options[] = {
        {"select", required_argument, NULL, OPTION_SELECT},
        {"extend-select", required_argument, NULL, OPTION_EXTEND_SELECT},
        {"ignore", required_argument, NULL, OPTION_IGNORE},
        {"cuda-path", required_argument, NULL, OPTION_CUDA_PATH},
        {"strict", no_argument, NULL, OPTION_STRICT},
        {"no-cache", no_argument, NULL, OPTION_NO_CACHE},
        {"verbose", no_argument, NULL, 'v'},
        {"help", no_argument, NULL, 'h'},
        {"version", no_argument, NULL, OPTION_VERSION},
        {0},
    };
    Settings *settings = &options->settings;
    settings->jobs = (int)sysconf(_SC_NPROCESSORS_ONLN);
    settings->show_progress = isatty(STDERR_FILENO);
    Bitset lists[3] = {0};
    const char *error = NULL;
    for (int option;
         !error && (option = getopt_long(count, arguments, "-:I:D:j:p:vh", long_options, NULL)) != -1;) {
        if (option == 1)
            vec_push(arena, &settings->paths, optarg);
        else if (option == 'I' || option == 'D')
            vec_push(arena, &settings->compiler_flags, text_format(arena, "-%c%s", option, optarg));
        else if (option == 'j')
            error =
                (settings->jobs = (int)strtol(optarg, NULL, 10)) > 0 ? NULL : "-j needs a positive number";
        else if (option >= OPTION_SELECT && option <= OPTION_IGNORE)
            error = add_rules(arena, optarg, &lists[option - OPTION_SELECT]);
        else if (option == OPTION_CUDA_PATH)
            settings->cuda_path = optarg;
        else if (option == 'p')
            settings->database = optarg;
        else if (option == 'v')
            settings->verbose = true;
        else if (option == OPTION_NO_CACHE)
            settings->no_cache = true;
        else if (option == OPTION_STRICT)
            options->strict = true;
        else if (option == 'h' || option == OPTION_VERSION)
            options->command = option == 'h' ? COMMAND_HELP : COMMAND_VERSION;
        else
            error = text_format(arena, option == ':' ? "option '%s' needs a value" : "unknown option '%s'",
                                arguments[optind - 1]);
    }
    for (int i = optind; i < count; i++)
        vec_push(arena, &settings->compiler_flags, arguments[i]);
    for (size_t i = 0, selects = !bitset_is_empty(lists[0]); !selects && i < rule_count(); i++)
        if (!rule_at(i)->is_opt_in)
            lists[0] = bitset_with(arena, lists[0], i);
    settings->rules = bitset_minus(arena, bitset_union(arena, lists[0], lists[1]), lists[2]);
    if (options->command == COMMAND_LINT)
        take_command(options);
    return !error && options->command == COMMAND_LINT && !settings->paths.count
               ? "no files given; see 'cudalint --help'"
               : error;
}
