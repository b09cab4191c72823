// Immutable sets of small numbers. A zeroed set is empty, and copies share their storage.
#pragma once

#include "support/arena.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const uint64_t *words;
    size_t count;
} Bitset;

#define BITSET_END SIZE_MAX

bool bitset_has(Bitset set, size_t member);
bool bitset_is_within(Bitset part, Bitset whole);
Bitset bitset_with(Arena *arena, Bitset set, size_t member);
Bitset bitset_union(Arena *arena, Bitset a, Bitset b);
Bitset bitset_minus(Arena *arena, Bitset a, Bitset b);

// The greatest member below `limit`, or BITSET_END.
size_t bitset_below(Bitset set, size_t limit);

static inline Bitset bitset_common(Arena *arena, Bitset a, Bitset b)
{
    return bitset_minus(arena, a, bitset_minus(arena, a, b));
}

static inline bool bitset_is_empty(Bitset set)
{
    return bitset_below(set, BITSET_END) == BITSET_END;
}

// Visits the members from the greatest down.
#define bitset_each(member, set)                                                \
    for (size_t member = bitset_below(set, BITSET_END); (member) != BITSET_END; \
         (member) = bitset_below(set, member))
