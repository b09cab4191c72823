// Typed growable arrays in an arena. A zeroed vector is empty.
#pragma once

#include "support/arena.h"

#include <stdlib.h>

#define VEC(Type)        \
    struct {             \
        Type *items;     \
        size_t count;    \
        size_t capacity; \
    }

typedef VEC(const char *) Strings;

// Returns storage for at least `needed` items that begins with the first `count` of `items`.
void *vec_reserve(Arena *arena, void *items, size_t count, size_t needed, size_t *capacity, size_t item_size)
    __attribute__((returns_nonnull));

// The item is evaluated first, so computing it may itself push to the vector.
#define vec_push(arena, vec, ...)                                                                            \
    do {                                                                                                     \
        __typeof__(*(vec)->items) pushed_ = __VA_ARGS__;                                                     \
        (vec)->items =                                                                                       \
            (__typeof__((vec)->items))vec_reserve(arena, (void *)(vec)->items, (vec)->count,                 \
                                                  (vec)->count + 1, &(vec)->capacity, sizeof *(vec)->items); \
        (vec)->items[(vec)->count++] = pushed_;                                                              \
    } while (0)

// Declares `item` as a pointer to each element in turn. The vector must not grow meanwhile.
#define vec_each(item, vec)                                                                               \
    for (__typeof__(*(vec)->items) *item = (vec)->items; (item) && (item) != (vec)->items + (vec)->count; \
         (item)++)

#define vec_last(vec) ((vec)->items[(vec)->count - 1])

#define vec_sort(vec, compare)                                                        \
    do {                                                                              \
        if ((vec)->count > 1)                                                         \
            qsort((void *)(vec)->items, (vec)->count, sizeof *(vec)->items, compare); \
    } while (0)
