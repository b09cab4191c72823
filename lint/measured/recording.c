// The file is lines of a key and its values, and ends with a digest of them all. docs/measured.md has the
// keys.
#include "measured/recording.h"

#include "support/files.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>

#define END_FORMAT "end %" PRIu64 "\n"

static const char *const CLOCK_NAMES[CLOCK_KIND_COUNT] = {"wall", "cpu", "events"};
static const char *const WORK_NAMES[CALL_WORK_COUNT] = {"kernel", "copy", "fill"};

uint64_t source_digest(const char *text, size_t size)
{
    uint64_t digest = DIGEST_START;
    for (size_t i = 0; i < size; i++)
        if (text[i] && text[i] != '\r' && isascii(text[i]))
            digest = digest_byte(digest, text[i]);
    return digest;
}

static void write_numbers(Arena *arena, Buffer *text, const uint64_t *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        buffer_format(arena, text, " %" PRIu64, numbers[i]);
}

#define WRITE_NUMBERS(arena, text, ...) \
    write_numbers(arena, text, (uint64_t[]){__VA_ARGS__}, COUNT_OF(((uint64_t[]){__VA_ARGS__})))

const char *recording_text(Arena *arena, const Recording *recording)
{
    Buffer text = {0};
    buffer_format(arena, &text, RECORDING_MAGIC "%d\nrun %d %" PRIu64 " %s", RECORDING_VERSION,
                  recording->is_partial, recording->gpu_time, recording->gpu);
    vec_each (source, &recording->sources)
        buffer_format(arena, &text, "\nsource %d %" PRIu64 " %s", source->is_newer, source->digest,
                      source->path);
    vec_each (stack, &recording->stacks) {
        buffer_format(arena, &text, "\nstack");
        vec_each (frame, stack)
            WRITE_NUMBERS(arena, &text, frame->source, frame->line);
    }
    vec_each (timer, &recording->timers) {
        buffer_format(arena, &text, "\ntimer %s", CLOCK_NAMES[timer->clock]);
        WRITE_NUMBERS(arena, &text, timer->start, timer->stop, timer->count);
        write_numbers(arena, &text, timer->medians, FIGURE_COUNT);
        write_numbers(arena, &text, timer->totals, FIGURE_COUNT);
    }
    vec_each (work, &recording->works) {
        buffer_format(arena, &text, "\nwork %s", WORK_NAMES[work->kind]);
        WRITE_NUMBERS(arena, &text, work->stack, work->definition.source, work->definition.line, work->count,
                      work->gpu_total, work->host_total);
        buffer_format(arena, &text, " %s", work->symbol);
    }
    buffer_format(arena, &text, "\n");
    buffer_format(arena, &text, END_FORMAT, digest_of(text.items, text.count));
    return text.items;
}

typedef struct {
    Arena *arena;
    Recording *recording;
    const char *at; // in one line
    bool has_failed;
} Reader;

static bool take_word(Reader *reader, const char *word)
{
    size_t length = strcspn(reader->at, " ");
    bool matches = length == strlen(word) && text_starts_with(reader->at, word);
    if (matches)
        reader->at += length + (reader->at[length] == ' ');
    return matches;
}

static size_t take_choice(Reader *reader, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (take_word(reader, names[i]))
            return i;
    reader->has_failed = true;
    return 0;
}

static uint64_t take_number(Reader *reader)
{
    char *end = NULL;
    errno = 0;
    uint64_t number = strtoull(reader->at, &end, 10);
    reader->has_failed |= !isdigit((unsigned char)*reader->at) || errno || (*end && *end != ' ');
    reader->at = end + (*end == ' ');
    return number;
}

static uint64_t take_index(Reader *reader, size_t count)
{
    uint64_t index = take_number(reader);
    reader->has_failed |= index >= count;
    return index;
}

static uint64_t take_count(Reader *reader)
{
    uint64_t count = take_number(reader);
    reader->has_failed |= !count;
    return count;
}

static Frame take_frame(Reader *reader)
{
    Frame frame = {take_number(reader)};
    frame.line = take_number(reader);
    reader->has_failed |= frame.line && frame.source >= reader->recording->sources.count;
    return frame;
}

static void read_stack(Reader *reader)
{
    Frames stack = {0};
    while (*reader->at && !reader->has_failed)
        vec_push(reader->arena, &stack, take_frame(reader));
    vec_push(reader->arena, &reader->recording->stacks, stack);
}

static void read_timer(Reader *reader)
{
    RecordedTimer timer = {(ClockKind)take_choice(reader, CLOCK_NAMES, CLOCK_KIND_COUNT)};
    timer.start = take_index(reader, reader->recording->stacks.count);
    timer.stop = take_index(reader, reader->recording->stacks.count);
    timer.count = take_count(reader);
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++)
        timer.medians[figure] = take_number(reader);
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++)
        timer.totals[figure] = take_number(reader);
    vec_push(reader->arena, &reader->recording->timers, timer);
}

static void read_work(Reader *reader)
{
    RecordedWork work = {(CallKind)take_choice(reader, WORK_NAMES, CALL_WORK_COUNT)};
    work.stack = take_index(reader, reader->recording->stacks.count);
    work.definition = take_frame(reader);
    work.count = take_count(reader);
    work.gpu_total = take_number(reader);
    work.host_total = take_number(reader);
    work.symbol = reader->at;
    reader->has_failed |= work.gpu_total > reader->recording->gpu_time;
    vec_push(reader->arena, &reader->recording->works, work);
}

// A key that is not known is skipped, so that a version can gain some.
static void read_line(Reader *reader)
{
    Recording *recording = reader->recording;
    if (take_word(reader, "run")) {
        recording->is_partial = take_index(reader, 2);
        recording->gpu_time = take_number(reader);
        recording->gpu = reader->at;
    } else if (take_word(reader, "source")) {
        RecordedSource source = {.is_newer = take_index(reader, 2)};
        source.digest = take_number(reader);
        source.path = reader->at;
        vec_push(reader->arena, &recording->sources, source);
    } else if (take_word(reader, "stack")) {
        read_stack(reader);
    } else if (take_word(reader, "timer")) {
        read_timer(reader);
    } else if (take_word(reader, "work")) {
        read_work(reader);
    }
}

// A checkout may have changed the line ends.
static void drop_carriage_returns(Buffer *text)
{
    size_t kept = 0;
    for (size_t i = 0; i < text->count; i++)
        if (text->items[i] != '\r')
            text->items[kept++] = text->items[i];
    text->items[kept] = '\0';
    text->count = kept;
}

static bool is_intact(Arena *arena, const Buffer *text)
{
    const char *last = memrchr(text->items, '\n', text->count - 1);
    if (!last || strlen(text->items) != text->count)
        return false;
    uint64_t digest = digest_of(text->items, (size_t)(last + 1 - text->items));
    return text_equal(last + 1, text_format(arena, END_FORMAT, digest));
}

const char *recording_read(Arena *arena, const char *path, Recording *recording)
{
    *recording = (Recording){0};
    Buffer text;
    if (!file_read(arena, path, &text))
        return text_format(arena, "cannot read %s: %s", path, strerror(errno));
    if (!text_starts_with(buffer_text(&text), RECORDING_MAGIC))
        return text_format(arena, "%s is not a recording; cudalint-verify --record makes one", path);
    drop_carriage_returns(&text);
    long version = strtol(text.items + strlen(RECORDING_MAGIC), NULL, 10);
    if (version > RECORDING_VERSION)
        return text_format(arena,
                           "%s is a recording of version %ld, and this cudalint reads version %d; upgrade it",
                           path, version, RECORDING_VERSION);
    Reader reader = {arena, recording, .has_failed = version < 1 || !is_intact(arena, &text)};
    Strings lines = text_split(arena, text.items, '\n');
    for (size_t i = 1; i < lines.count && !reader.has_failed; i++) {
        reader.at = lines.items[i];
        read_line(&reader);
    }
    if (reader.has_failed || !recording->gpu)
        return text_format(arena, "%s is damaged or cut short; copy or record it again", path);
    return NULL;
}
