#include "verify/sample.h"

#include "verify/fields.h"

#include <math.h>
#include <signal.h>

#define MARK "verify: "
#define SANITIZER_MARK "========= "

typedef struct {
    Sample *sample;
    double checked; // values compared with the CPU's
    int measures;
    const char *complaint; // the first line of the sanitizer's first report
} Report;

static void note_status(Sample *sample, const char *name)
{
    if (!sample->error && !text_equal(name, "cudaSuccess"))
        sample->error = name;
}

static bool read_results(Report *report, const Strings *words)
{
    double wrong = 0;
    double checked = 0;
    if (words->count != 4 || !parse_amount(words->items[1], &wrong) ||
        !parse_amount(words->items[2], &checked))
        return false;
    report->sample->wrong += wrong;
    report->checked += checked;
    note_status(report->sample, words->items[3]);
    return wrong <= checked;
}

static bool read_measure(Sample *sample, const char *key, const char *value)
{
    if (text_equal(key, "status")) {
        sample->kind = KIND_API_ERROR;
        sample->value = !text_equal(value, "cudaSuccess");
        sample->total = 1;
        note_status(sample, value);
        return true;
    }
    if (text_equal(key, "output")) {
        sample->kind = KIND_LOST_OUTPUT;
        return parse_amount(value, &sample->total) && sample->total > 0;
    }
    if (text_equal(key, "sanitizer")) {
        sample->kind = KIND_SANITIZER_REPORT;
        sample->total = 1;
        sample->tool = value;
        return text_among(value, "memcheck racecheck initcheck synccheck");
    }
    sample->kind = text_equal(key, "reading") ? KIND_MISREPORTED_TIME : KIND_SLOWDOWN;
    return text_among(key, "reading duration") && parse_amount(value, &sample->value);
}

static bool read_line(Arena *arena, Report *report, const char *line)
{
    Strings words = text_split(arena, line, ' ');
    if (words.count && text_equal(words.items[0], "results"))
        return read_results(report, &words);
    report->measures++;
    Sample *sample = report->sample;
    if (text_equal(line, "crash")) {
        sample->kind = KIND_CRASH;
        sample->total = 1;
        return true;
    }
    if (words.count == 3 && text_equal(words.items[0], "leak")) {
        sample->kind = KIND_LEAK;
        return parse_amount(words.items[1], &sample->value) && parse_amount(words.items[2], &sample->total) &&
               sample->total > 0;
    }
    return words.count == 2 && read_measure(sample, words.items[0], words.items[1]);
}

// A report without its places, which differ from build to build.
static const char *gist_of(Arena *arena, const char *report)
{
    static const char *const TAILS[] = {" between ", " at ", " due to "};
    const char *rest = field_value(report, "Error:");
    rest = rest ? rest : field_value(report, "Warning:");
    char *gist = text_copy(arena, rest ? rest : report);
    for (size_t i = 0; i < COUNT_OF(TAILS); i++) {
        char *tail = strstr(gist, TAILS[i]);
        if (tail)
            *tail = '\0';
    }
    if (text_ends_with(gist, "."))
        gist[strlen(gist) - 1] = '\0';
    return gist;
}

static void read_sanitizer_line(Arena *arena, Report *report, const char *line)
{
    const char *summary = strstr(line, "SUMMARY: ");
    if (summary && !report->sample->is_sanitized) {
        report->sample->is_sanitized = true;
        report->sample->value = strtod(summary + strlen("SUMMARY: "), NULL) > 0;
    } else if (!summary && !report->complaint && *line && !text_equal(line, "COMPUTE-SANITIZER")) {
        report->complaint = gist_of(arena, line);
    }
}

// The signals that a memory fault raises. Any other comes from outside, and shows nothing.
static const char *name_of_fault(int signal)
{
    switch (signal) {
    case SIGSEGV:
        return "a segmentation fault";
    case SIGBUS:
        return "a bus error";
    case SIGABRT:
        return "an abort";
    default:
        return NULL;
    }
}

static const char *conclude(Arena *arena, const Report *report, double own_lines, int signal)
{
    Sample *sample = report->sample;
    switch (sample->kind) {
    case KIND_LOST_OUTPUT:
        sample->value = fmax(0, sample->total - own_lines);
        return NULL;
    case KIND_WRONG_RESULT:
        sample->value = sample->wrong;
        sample->total = report->checked;
        break;
    case KIND_CRASH:
        sample->error = signal ? name_of_fault(signal) : sample->error;
        sample->value = sample->error != NULL;
        break;
    case KIND_SANITIZER_REPORT:
        // The tool also counts its own failures, such as a GPU that it does not support: good.cu then has
        // one.
        if (sample->value > 0)
            sample->error = text_format(arena, "%s: %.120s", sample->tool,
                                        report->complaint ? report->complaint : "an error");
        break;
    default:
        break;
    }
    return report->checked > 0 || sample_explains_failure(sample) ? NULL
                                                                  : "checked no results: call verify_results";
}

bool sample_explains_failure(const Sample *sample)
{
    return (sample->kind == KIND_CRASH || sample->kind == KIND_SANITIZER_REPORT) && sample->value > 0;
}

const char *sample_parse(Arena *arena, const char *output, int signal, Sample *sample)
{
    *sample = (Sample){.kind = KIND_WRONG_RESULT};
    Report report = {.sample = sample};
    double own_lines = 0;
    Strings lines = text_split(arena, output, '\n');
    vec_each (line, &lines) {
        if (text_starts_with(*line, SANITIZER_MARK))
            read_sanitizer_line(arena, &report, *line + strlen(SANITIZER_MARK));
        // The program's own text may have left a line unfinished.
        const char *mark = strstr(*line, MARK);
        own_lines += mark != *line;
        if (mark && !read_line(arena, &report, mark + strlen(MARK)))
            return text_format(arena, "printed '%.80s', which is no valid report", mark);
    }
    if (report.measures > 1)
        return "reported more than one measurement";
    return conclude(arena, &report, own_lines, signal);
}
