#include "verify/record.h"

#include "support/files.h"
#include "verify/fields.h"

#include <errno.h>

#define FORMAT "cudalint-verify-results"
#define VERSION "1"

static void write_samples(Arena *arena, Buffer *text, const char *key, const Samples *samples)
{
    buffer_format(arena, text, "%s", key);
    vec_each (sample, samples)
        buffer_format(arena, text, " %.15g", *sample);
    buffer_format(arena, text, "\n");
}

const char *record_text(Arena *arena, const Record *record)
{
    Buffer text = {0};
    buffer_format(arena, &text,
                  FORMAT " " VERSION "\ngpu %s\ndriver %s\ntoolkit %s\ndate %s\nmode %s\nseconds %.0f\n",
                  record->gpu, record->driver, record->toolkit, record->date, record->mode, record->seconds);
    vec_each (result, &record->results) {
        buffer_format(arena, &text, "\npair %s\nkind %s\nverdict %s\n", result->name,
                      KIND_NAMES[result->kind], VERDICT_NAMES[result->verdict]);
        if (result->detail)
            buffer_format(arena, &text, "detail %s\n", result->detail);
        if (result->verdict == VERDICT_ERROR)
            continue;
        if (!kind_is_time(result->kind))
            buffer_format(arena, &text, "total %.0f\n", result->total);
        write_samples(arena, &text, "bad", &result->bad);
        write_samples(arena, &text, "good", &result->good);
    }
    return buffer_text(&text);
}

static bool read_samples(Arena *arena, const char *text, Samples *samples)
{
    Strings words = text_split(arena, text, ' ');
    vec_each (word, &words) {
        double sample = 0;
        if (!parse_amount(*word, &sample))
            return false;
        vec_push(arena, samples, sample);
    }
    return true;
}

// `count` if it is not among them.
static size_t index_of(const char *name, const char *const *names, size_t count)
{
    size_t index = 0;
    while (index < count && !text_equal(names[index], name))
        index++;
    return index;
}

// Unknown keys pass, here and below, so that a later release can add some within one version.
static bool read_result_field(Arena *arena, Result *result, const char *key, const char *value)
{
    if (text_equal(key, "bad"))
        return read_samples(arena, value, &result->bad);
    if (text_equal(key, "good"))
        return read_samples(arena, value, &result->good);
    if (text_equal(key, "total"))
        return parse_amount(value, &result->total);
    if (text_equal(key, "kind"))
        result->kind = (Kind)index_of(value, KIND_NAMES, KIND_COUNT);
    else if (text_equal(key, "verdict"))
        result->verdict = (Verdict)index_of(value, VERDICT_NAMES, VERDICT_COUNT);
    else if (text_equal(key, "detail"))
        result->detail = value;
    return result->kind != KIND_COUNT && result->verdict != VERDICT_COUNT;
}

static bool read_line(Arena *arena, Record *record, const char *line)
{
    const char *key = text_slice(arena, line, strcspn(line, " "));
    const char *value = field_value(line, key);
    if (!value)
        return false;
    if (text_equal(key, "pair"))
        vec_push(arena, &record->results, (Result){.name = value});
    else if (record->results.count)
        return read_result_field(arena, &vec_last(&record->results), key, value);
    else if (text_equal(key, "seconds"))
        return parse_amount(value, &record->seconds);
    else if (text_equal(key, "gpu"))
        record->gpu = value;
    else if (text_equal(key, "driver"))
        record->driver = value;
    else if (text_equal(key, "toolkit"))
        record->toolkit = value;
    else if (text_equal(key, "date"))
        record->date = value;
    else if (text_equal(key, "mode"))
        record->mode = value;
    return true;
}

static bool is_complete(const Result *result)
{
    if (result->verdict == VERDICT_ERROR)
        return result->detail != NULL;
    return result->kind != KIND_UNKNOWN && result->bad.count && result->good.count &&
           (kind_is_time(result->kind) || result->total > 0);
}

static const char *find_gap(Arena *arena, const char *path, const Record *record)
{
    if (!record->gpu || !record->driver || !record->toolkit || !record->date || !record->mode)
        return text_format(arena, "%s: it must give the gpu, driver, toolkit, date and mode", path);
    vec_each (result, &record->results)
        if (!is_complete(result))
            return text_format(arena, "%s: the result of '%s' is incomplete", path, result->name);
    return NULL;
}

const char *record_read(Arena *arena, const char *path, Record *record)
{
    *record = (Record){0};
    Buffer contents;
    if (!file_read(arena, path, &contents))
        return text_format(arena, "cannot read %s: %s", path, strerror(errno));
    const char *rest = buffer_text(&contents);
    for (int number = 1; number == 1 || *rest; number++) {
        const char *line = text_slice(arena, rest, strcspn(rest, "\r\n"));
        rest += strcspn(rest, "\n");
        rest += *rest == '\n';
        const char *version = field_value(line, FORMAT);
        if (number == 1 && !version)
            return text_format(arena, "%s: not a results file", path);
        if (number == 1 && !text_equal(version, VERSION))
            return text_format(arena, "%s: it is of version %s, and this program reads " VERSION, path,
                               version);
        if (number > 1 && *line && !read_line(arena, record, line))
            return text_format(arena, "%s:%d: cannot understand '%s'", path, number, line);
    }
    return find_gap(arena, path, record);
}

const char *record_conflict(Arena *arena, const Record *earlier, const Record *later)
{
    if (!text_equal(earlier->mode, later->mode))
        return text_format(arena, "its mode is '%s', and this run's is '%s'", earlier->mode, later->mode);
    if (!text_equal(earlier->gpu, later->gpu) || !text_equal(earlier->toolkit, later->toolkit))
        return text_format(arena, "it is of the %s with nvcc %s, and this is the %s with nvcc %s",
                           earlier->gpu, earlier->toolkit, later->gpu, later->toolkit);
    return NULL;
}

static const char *name_both(Arena *arena, const char *earlier, const char *later)
{
    return strstr(earlier, later) ? earlier : text_format(arena, "%s and %s", earlier, later);
}

static int compare_results(const void *a, const void *b)
{
    return strcmp(((const Result *)a)->name, ((const Result *)b)->name);
}

Record record_merge(Arena *arena, const Record *earlier, const Record *later)
{
    Record merged = {.gpu = later->gpu, .toolkit = later->toolkit, .mode = later->mode};
    vec_each (result, &earlier->results)
        if (!record_find(later, result->name))
            vec_push(arena, &merged.results, *result);
    if (!merged.results.count)
        return *later;
    vec_each (result, &later->results)
        vec_push(arena, &merged.results, *result);
    vec_sort(&merged.results, compare_results);
    merged.driver = name_both(arena, earlier->driver, later->driver);
    merged.date = name_both(arena, earlier->date, later->date);
    merged.seconds = earlier->seconds + later->seconds;
    return merged;
}

const Result *record_find(const Record *record, const char *name)
{
    vec_each (result, &record->results)
        if (text_equal(result->name, name))
            return result;
    return NULL;
}

size_t record_count(const Record *record, Verdict verdict)
{
    size_t count = 0;
    vec_each (result, &record->results)
        count += result->verdict == verdict;
    return count;
}
