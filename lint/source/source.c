#include "source/source.h"

#include "source/mend.h"
#include "support/files.h"

#include <errno.h>
#include <sys/stat.h>

enum {
    MEGABYTE = 1 << 20,
    BINARY_SAMPLE_SIZE = 8192,
    STRAY_NULS_ALLOWED = 2,
};

static const Source *add_source(Sources *sources, const char *path, Buffer written, Encoding encoding)
{
    Arena *arena = sources->arena;
    char *text = arena_copy(arena, written.items, written.count + 1);
    mend_text(text, written.count);
    Source *source = arena_new(arena, Source, .path = text_copy(arena, path), .written = written.items,
                               .text = text, .size = (uint32_t)written.count, .encoding = encoding);
    source->is_rewritten =
        encoding.wide_name || encoding.mark_size || memcmp(text, written.items, written.count) != 0;
    vec_push(arena, &source->line_starts, 0);
    for (const char *end = strchr(text, '\n'); end; end = strchr(end + 1, '\n'))
        vec_push(arena, &source->line_starts, (uint32_t)(end + 1 - text));
    map_slot_text(arena, &sources->by_path, path)->constant = source;
    return source;
}

static bool is_binary(const Buffer *text)
{
    size_t nuls = 0;
    for (size_t i = 0; i < text->count && i < BINARY_SAMPLE_SIZE; i++)
        nuls += !text->items[i];
    return nuls > STRAY_NULS_ALLOWED;
}

// Opening a FIFO or a device could wait for ever.
static const char *refusal(const Sources *sources, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return strerror(errno);
    if (S_ISDIR(status.st_mode))
        return "it is a directory";
    if (!S_ISREG(status.st_mode))
        return S_ISFIFO(status.st_mode) ? "it is a FIFO, not a regular file" : "it is not a regular file";
    size_t limit = sources->max_file_megabytes ? sources->max_file_megabytes : DEFAULT_MAX_FILE_MEGABYTES;
    if ((size_t)status.st_size > limit * MEGABYTE || status.st_size >= INT32_MAX)
        return text_format(sources->arena, "it is larger than the size limit of %zu MB (--max-file-size)",
                           limit);
    return NULL;
}

static const char *read_source(Sources *sources, const char *path)
{
    const char *refused = refusal(sources, path);
    if (refused)
        return refused;
    Buffer contents;
    if (!file_read(sources->arena, path, &contents))
        return strerror(errno);
    Encoding encoding = encoding_detect(contents.items, contents.count);
    if ((encoding.wide_name || encoding.mark_size) &&
        !encoding_decode(sources->arena, encoding, contents.items, contents.count, &contents))
        return text_format(sources->arena, "it begins as %s text but is not valid", encoding.wide_name);
    if (is_binary(&contents))
        return "it is a binary file";
    add_source(sources, path, contents, encoding);
    return NULL;
}

const Source *sources_get(Sources *sources, const char *path)
{
    if (!map_get_text(&sources->by_path, path).constant && !sources_failure(sources, path)) {
        const char *failure = read_source(sources, path);
        if (failure)
            map_slot_text(sources->arena, &sources->failures, path)->constant =
                text_copy(sources->arena, failure);
    }
    return map_get_text(&sources->by_path, path).constant;
}

const char *sources_failure(const Sources *sources, const char *path)
{
    return map_get_text(&sources->failures, path).constant;
}

const Source *sources_set_unsaved(Sources *sources, const char *path, const char *data, size_t size)
{
    Encoding encoding = encoding_detect(data, size);
    Buffer written;
    if (!encoding_decode(sources->arena, encoding, data, size, &written)) {
        encoding = (Encoding){.mark = ""};
        encoding_decode(sources->arena, encoding, data, size, &written);
    }
    const Source *source = add_source(sources, path, written, encoding);
    vec_push(sources->arena, &sources->unsaved, source);
    return source;
}

Position source_position(const Source *source, uint32_t offset)
{
    size_t low = 0;
    size_t high = source->line_starts.count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        if (source->line_starts.items[middle] <= offset)
            low = middle;
        else
            high = middle;
    }
    return (Position){(uint32_t)low + 1, offset - source->line_starts.items[low] + 1};
}

const char *source_line(const Source *source, uint32_t line, size_t *length)
{
    uint32_t start = source->line_starts.items[line - 1];
    *length = strcspn(source->text + start, "\r\n");
    return source->written + start;
}

// That of the line at `offset`; for a last line that has none, that of the line before.
static const char *line_end_near(const Source *source, uint32_t offset)
{
    size_t line = source_position(source, offset).line;
    size_t next = line < source->line_starts.count ? line : line - 1;
    const char *start = source->written + source->line_starts.items[next];
    if (next && start[-1] == '\r')
        return "\r";
    return start - source->written >= 2 && start[-2] == '\r' ? "\r\n" : "\n";
}

static void append_lines(Arena *arena, Buffer *edited, const char *text, const char *line_end)
{
    for (const char *at = text; *at; at++) {
        if (*at == '\n')
            buffer_append(arena, edited, line_end, strlen(line_end));
        else if (*at != '\r' || at[1] != '\n')
            buffer_append(arena, edited, at, 1);
    }
}

Buffer source_edited(Arena *arena, const Source *source, const Replacement *replacements, size_t count)
{
    Buffer edited = {0};
    uint32_t done = 0;
    for (size_t i = 0; i < count; i++) {
        buffer_append(arena, &edited, source->written + done, replacements[i].begin - done);
        append_lines(arena, &edited, replacements[i].text, line_end_near(source, replacements[i].begin));
        done = replacements[i].end;
    }
    buffer_append(arena, &edited, source->written + done, source->size - done);
    return edited;
}

bool source_encode(Arena *arena, const Source *source, const Buffer *text, Buffer *bytes)
{
    return encoding_encode(arena, source->encoding, text->items, text->count, bytes);
}
