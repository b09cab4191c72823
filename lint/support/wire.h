// Numbers and strings as bytes, for a worker's answer or a cache entry. Every item is aligned to
// eight bytes, so a reader hands out pointers into the bytes and copies nothing.
#pragma once

#include "support/text.h"

#include <stdint.h>

typedef struct {
    Arena *arena;
    Buffer bytes;
} Writer;

void write_number(Writer *writer, uint64_t number);
void write_bytes(Writer *writer, const void *data, size_t size);
void write_text(Writer *writer, const char *text); // may be NULL
void write_strings(Writer *writer, const Strings *strings);

// What is written doubles as a cache key.
uint64_t writer_hash(const Writer *writer);

// Past the end, or at a damaged item, it yields zeros and empty items and sets `failed`.
typedef struct {
    char *at;
    size_t left;
    bool failed;
} Reader;

uint64_t read_number(Reader *reader);
char *read_bytes(Reader *reader, size_t *size);
const char *read_text(Reader *reader);
Strings read_strings(Arena *arena, Reader *reader);

// The number of items that follow, which damage cannot make larger than the bytes left.
size_t read_count(Reader *reader);
