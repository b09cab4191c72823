#include "support/wire.h"

#include "support/map.h"

static size_t padding_after(size_t size)
{
    return -size % sizeof(uint64_t);
}

void write_number(Writer *writer, uint64_t number)
{
    buffer_append(writer->arena, &writer->bytes, &number, sizeof number);
}

void write_bytes(Writer *writer, const void *data, size_t size)
{
    write_number(writer, size);
    buffer_append(writer->arena, &writer->bytes, data, size);
    buffer_append(writer->arena, &writer->bytes, &(uint64_t){0}, padding_after(size));
}

void write_text(Writer *writer, const char *text)
{
    write_bytes(writer, text, text ? strlen(text) + 1 : 0);
}

void write_strings(Writer *writer, const Strings *strings)
{
    write_number(writer, strings->count);
    vec_each (text, strings)
        write_text(writer, *text);
}

uint64_t writer_hash(const Writer *writer)
{
    return hash_bytes(buffer_text(&writer->bytes), writer->bytes.count);
}

static char *take(Reader *reader, size_t size)
{
    reader->failed |= size > reader->left || padding_after(size) > reader->left - size;
    if (reader->failed)
        return NULL;
    char *item = reader->at;
    reader->at += size + padding_after(size);
    reader->left -= size + padding_after(size);
    return item;
}

uint64_t read_number(Reader *reader)
{
    uint64_t number = 0;
    const char *item = take(reader, sizeof number);
    if (item)
        memcpy(&number, item, sizeof number);
    return number;
}

size_t read_count(Reader *reader)
{
    uint64_t count = read_number(reader);
    reader->failed |= count > reader->left;
    return reader->failed ? 0 : count;
}

char *read_bytes(Reader *reader, size_t *size)
{
    *size = read_count(reader);
    char *item = take(reader, *size);
    if (!item)
        *size = 0;
    return item;
}

const char *read_text(Reader *reader)
{
    size_t size;
    const char *text = read_bytes(reader, &size);
    reader->failed |= size && text[size - 1];
    return size && !reader->failed ? text : NULL;
}

Strings read_strings(Arena *arena, Reader *reader)
{
    Strings strings = {0};
    for (size_t count = read_count(reader); count && !reader->failed; count--) {
        const char *text = read_text(reader);
        reader->failed |= !text;
        if (text)
            vec_push(arena, &strings, text);
    }
    return strings;
}
