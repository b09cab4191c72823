#include "verify/options.h"

#include "support/files.h"
#include "verify/fields.h"

#include <getopt.h>
#include <math.h>
#include <sched.h>
#include <unistd.h>

const char USAGE[] =
    "usage: cudalint-verify [options] [RULE-or-DIR...]\n"
    "       cudalint-verify --record FILE [--cupti FILE] -- PROGRAM [ARGUMENT...]\n"
    "\n"
    "Measures on this machine's GPU what each rule's fault does. A DIR holds a bad.cu and a good.cu.\n"
    "With no argument, every rule is measured.\n"
    "\n"
    "  --control          run each good.cu against itself; nothing may be confirmed\n"
    "  --runs N           measured runs of each program, at least 3 (default 5)\n"
    "  --timeout SECONDS  limit on one run (default 20)\n"
    "  -j, --jobs N       compilers at a time (default: one for each processor)\n"
    "  -o, --output FILE  the results file (default cudalint-verify-results.txt)\n"
    "  --merge            keep that file's other results; with no argument, measure what it lacks\n"
    "  --nvcc FILE        the compiler\n"
    "  --fixtures DIR     the rules' pairs and verify.h (default: those that come with it)\n"
    "  --recorded FILE    the results to repeat (default: those that come with it)\n"
    "  -h, --help\n"
    "  --version\n"
    "\n"
    "With --record, runs PROGRAM and notes what its timers read and what its GPU work took, for\n"
    "cudalint --measured FILE. Build it with -g. The exit status is the program's.\n"
    "\n"
    "  --record FILE      the recording to write\n"
    "  --cupti FILE       libcupti.so, if it is not found by itself\n"
    "\n"
    "Exit status: 0 if every rule recorded as confirmed is confirmed again, 1 if not, 2 on errors,\n"
    "77 without a GPU, a driver, nvcc or CUPTI.\n";

enum {
    OPERAND = 1,
};

enum {
    OPTION_CONTROL = 256,
    OPTION_MERGE,
    OPTION_RUNS,
    OPTION_TIMEOUT,
    OPTION_NVCC,
    OPTION_FIXTURES,
    OPTION_RECORDED,
    OPTION_RECORD,
    OPTION_CUPTI,
    OPTION_VERSION,
};

static const struct option LONG_OPTIONS[] = {
    {"control", no_argument, NULL, OPTION_CONTROL},
    {"merge", no_argument, NULL, OPTION_MERGE},
    {"runs", required_argument, NULL, OPTION_RUNS},
    {"timeout", required_argument, NULL, OPTION_TIMEOUT},
    {"jobs", required_argument, NULL, 'j'},
    {"output", required_argument, NULL, 'o'},
    {"nvcc", required_argument, NULL, OPTION_NVCC},
    {"fixtures", required_argument, NULL, OPTION_FIXTURES},
    {"recorded", required_argument, NULL, OPTION_RECORDED},
    {"record", required_argument, NULL, OPTION_RECORD},
    {"cupti", required_argument, NULL, OPTION_CUPTI},
    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, OPTION_VERSION},
    {0},
};

static const char *parse_count(Arena *arena, const char *option, int least, size_t *count)
{
    enum {
        MOST = 10000
    };
    double amount = 0;
    if (!parse_amount(optarg, &amount) || amount != floor(amount) || amount < least || amount > MOST)
        return text_format(arena, "%s takes a whole number from %d to %d, not '%s'", option, least, MOST,
                           optarg);
    *count = (size_t)amount;
    return NULL;
}

static const char *apply(Arena *arena, Options *options, int option, const char *as_written)
{
    switch (option) {
    case OPERAND:
        vec_push(arena, &options->targets, optarg);
        break;
    case OPTION_RUNS:
        return parse_count(arena, "--runs", 3, &options->runs);
    case 'j':
        return parse_count(arena, "--jobs", 1, &options->jobs);
    case OPTION_TIMEOUT:
        if (!parse_amount(optarg, &options->timeout) || options->timeout == 0)
            return text_format(arena, "--timeout takes a number of seconds above 0, not '%s'", optarg);
        break;
    case OPTION_CONTROL:
        options->is_control = true;
        break;
    case OPTION_MERGE:
        options->merges = true;
        break;
    case 'o':
        options->output = optarg;
        break;
    case OPTION_NVCC:
        options->nvcc = optarg;
        break;
    case OPTION_FIXTURES:
        options->fixtures = optarg;
        break;
    case OPTION_RECORDED:
        options->recorded = optarg;
        break;
    case OPTION_RECORD:
        options->recording = optarg;
        break;
    case OPTION_CUPTI:
        options->cupti = optarg;
        break;
    case 'h':
        options->wants_help = true;
        break;
    case OPTION_VERSION:
        options->wants_version = true;
        break;
    case ':':
        return text_format(arena, "%s needs a value", as_written);
    default:
        return text_format(arena, "unknown option '%s'; see --help", as_written);
    }
    return NULL;
}

static size_t processor_count(void)
{
    cpu_set_t processors;
    return sched_getaffinity(0, sizeof processors, &processors) == 0 ? (size_t)CPU_COUNT(&processors) : 1;
}

const char *installed_file(Arena *arena, const char *name)
{
    const char *beside = path_from_program(arena, name);
    return access(beside, F_OK) == 0 ? beside
                                     : path_from_program(arena, path_join(arena, "../lib/cudalint", name));
}

static bool suits_recording(int option)
{
    return option == OPTION_RECORD || option == OPTION_CUPTI || option == 'h' || option == OPTION_VERSION;
}

const char *options_parse(Arena *arena, int count, char **arguments, Options *options)
{
    *options = (Options){
        .fixtures = installed_file(arena, "fixtures"),
        .recorded = installed_file(arena, "results.txt"),
        .output = "cudalint-verify-results.txt",
        .runs = 5,
        .jobs = processor_count(),
        .timeout = 20,
    };
    bool measures_pairs = false;
    // The leading minus keeps the order, so that a program's own options are not taken for ours.
    for (int option = 0; (option = getopt_long(count, arguments, "-:hj:o:", LONG_OPTIONS, NULL)) != -1;) {
        if (option == OPERAND && options->recording) {
            optind--;
            break;
        }
        const char *problem = apply(arena, options, option, arguments[optind - 1]);
        if (problem)
            return problem;
        measures_pairs |= !suits_recording(option);
    }
    options->command = arguments + optind;
    if (options->recording && (measures_pairs || optind == count || !*options->recording))
        return "the usage is --record FILE [--cupti FILE] -- PROGRAM [ARGUMENT...]";
    for (int i = optind; i < count; i++)
        vec_push(arena, &options->targets, arguments[i]);
    return options->cupti && !options->recording ? "--cupti is only for --record" : NULL;
}
