#include "verify/sample.h"

#include "verify/fields.h"

#include <math.h>

#define MARK "verify: "

typedef struct {
    Sample *sample;
    double checked; // values compared with the CPU's
    int measures;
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
    sample->kind = text_equal(key, "reading") ? KIND_MISREPORTED_TIME : KIND_SLOWDOWN;
    return text_among(key, "reading duration") && parse_amount(value, &sample->value);
}

static bool read_line(Arena *arena, Report *report, const char *line)
{
    Strings words = text_split(arena, line, ' ');
    if (words.count && text_equal(words.items[0], "results"))
        return read_results(report, &words);
    report->measures++;
    return words.count == 2 && read_measure(report->sample, words.items[0], words.items[1]);
}

const char *sample_parse(Arena *arena, const char *output, Sample *sample)
{
    *sample = (Sample){.kind = KIND_WRONG_RESULT};
    Report report = {.sample = sample};
    double own_lines = 0;
    Strings lines = text_split(arena, output, '\n');
    vec_each (line, &lines) {
        // The program's own text may have left a line unfinished.
        const char *mark = strstr(*line, MARK);
        own_lines += mark != *line;
        if (mark && !read_line(arena, &report, mark + strlen(MARK)))
            return text_format(arena, "printed '%.80s', which is no valid report", mark);
    }
    if (report.measures > 1)
        return "reported more than one measurement";
    if (sample->kind == KIND_LOST_OUTPUT) {
        sample->value = fmax(0, sample->total - own_lines);
        return NULL;
    }
    if (report.checked == 0)
        return "checked no results: call verify_results";
    if (sample->kind == KIND_WRONG_RESULT) {
        sample->value = sample->wrong;
        sample->total = report.checked;
    }
    return NULL;
}
