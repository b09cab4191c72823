#include "verify/options.h"

#include "verify/fields.h"

#include <getopt.h>
#include <math.h>
#include <sched.h>

const char USAGE[] =
    "usage: cudalint-verify [options] [RULE-or-DIR...]\n"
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
    "  --fixtures DIR     the rules' pairs and verify.h (default: the checkout's fixtures/)\n"
    "  --recorded FILE    the results to repeat (default: the checkout's verify/results.txt)\n"
    "  -h, --help\n"
    "  --version\n"
    "\n"
    "Exit status: 0 if every rule recorded as confirmed is confirmed again, 1 if not, 2 on errors,\n"
    "77 without a GPU, a driver or nvcc.\n";

enum {
    OPTION_CONTROL = 256,
    OPTION_MERGE,
    OPTION_RUNS,
    OPTION_TIMEOUT,
    OPTION_NVCC,
    OPTION_FIXTURES,
    OPTION_RECORDED,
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

const char *options_parse(Arena *arena, int count, char **arguments, Options *options)
{
    *options = (Options){
        .fixtures = PROJECT_DIRECTORY "/fixtures",
        .recorded = PROJECT_DIRECTORY "/verify/results.txt",
        .output = "cudalint-verify-results.txt",
        .runs = 5,
        .jobs = processor_count(),
        .timeout = 20,
    };
    for (int option = 0; (option = getopt_long(count, arguments, ":hj:o:", LONG_OPTIONS, NULL)) != -1;) {
        const char *problem = apply(arena, options, option, arguments[optind - 1]);
        if (problem)
            return problem;
    }
    for (int i = optind; i < count; i++)
        vec_push(arena, &options->targets, arguments[i]);
    return NULL;
}
