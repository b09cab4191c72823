// Region allocation. Everything taken from an arena lives until the arena is freed, so no
// other structure in the program owns memory.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct Arena {
    struct ArenaChunk *chunks;
    char *next;
    size_t left;
    size_t total; // bytes taken from the system
    // For much data that no longer changes: a forked process holds only the pages that it reads.
    bool is_shared;
} Arena;

// Returns zeroed memory. Running out of memory ends the process with exit code 2.
void *arena_alloc(Arena *arena, size_t size) __attribute__((returns_nonnull));
void *arena_copy(Arena *arena, const void *data, size_t size) __attribute__((returns_nonnull));
void arena_free(Arena *arena);

// What was taken from `other` now lives as long as `arena`, and `other` is empty.
void arena_adopt(Arena *arena, Arena *other);

#define arena_array(arena, Type, count) ((Type *)arena_alloc(arena, sizeof(Type) * (count)))
// arena_new(arena, Point, .x = 1) allocates and initialises in one step.
#define arena_new(arena, Type, ...) ((Type *)arena_copy(arena, &(Type){__VA_ARGS__}, sizeof(Type)))

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
