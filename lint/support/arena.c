#include "support/arena.h"

#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum {
    SMALLEST_CHUNK = 2 * 1024,
    LARGEST_CHUNK = 64 * 1024,
    SHARED_CHUNK = 16 * 1024 * 1024,
    ALIGNMENT = 8,
};

typedef struct ArenaChunk {
    struct ArenaChunk *previous;
    size_t mapped_size; // 0 if it is from the heap
    alignas(ALIGNMENT) char data[];
} ArenaChunk;

static ArenaChunk *new_chunk(size_t size, bool is_shared)
{
    ArenaChunk *chunk =
        is_shared ? mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0) : MAP_FAILED;
    if (chunk == MAP_FAILED)
        return calloc(1, size);
    chunk->mapped_size = size;
    return chunk;
}

static size_t next_chunk_size(const Arena *arena)
{
    if (arena->is_shared)
        return SHARED_CHUNK;
    // Most arenas are short-lived and small, and a chunk is cleared as a whole.
    return arena->total < LARGEST_CHUNK ? arena->total + SMALLEST_CHUNK : LARGEST_CHUNK;
}

static char *add_chunk(Arena *arena, size_t size)
{
    ArenaChunk *chunk = new_chunk(sizeof(ArenaChunk) + size, arena->is_shared);
    if (!chunk) {
        fputs("cudalint: error: out of memory\n", stderr);
        _Exit(2);
    }
    chunk->previous = arena->chunks;
    arena->chunks = chunk;
    arena->total += size;
    return chunk->data;
}

void *arena_alloc(Arena *arena, size_t size)
{
    size = size ? (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT : ALIGNMENT;
    if (size > arena->left) {
        size_t chunk_size = next_chunk_size(arena);
        if (size > chunk_size / 4)
            return add_chunk(arena, size);
        arena->next = add_chunk(arena, chunk_size);
        arena->left = chunk_size;
    }
    void *memory = arena->next;
    arena->next += size;
    arena->left -= size;
    return memory;
}

void *arena_copy(Arena *arena, const void *data, size_t size)
{
    void *copy = arena_alloc(arena, size);
    return size ? memcpy(copy, data, size) : copy;
}

void arena_free(Arena *arena)
{
    while (arena->chunks) {
        ArenaChunk *previous = arena->chunks->previous;
        if (arena->chunks->mapped_size)
            munmap(arena->chunks, arena->chunks->mapped_size);
        else
            free(arena->chunks);
        arena->chunks = previous;
    }
    *arena = (Arena){0};
}

void arena_adopt(Arena *arena, Arena *other)
{
    ArenaChunk **end = &other->chunks;
    while (*end)
        end = &(*end)->previous;
    *end = arena->chunks;
    arena->chunks = other->chunks;
    arena->total += other->total;
    *other = (Arena){0};
}
