// The work that all the instances of one function may take. It grows with the logarithm of their number, so
// that hundreds of instances are sampled from the first to the last, and cost about what a dozen do.
#pragma once

#include "support/map.h"

typedef struct {
    size_t spent;
    size_t asked;
} Allowance;

static inline Allowance *allowance_for(Arena *arena, Map *allowances, const void *key, size_t size)
{
    MapValue *slot = map_slot(arena, allowances, key, size);
    if (!slot->pointer)
        slot->pointer = arena_array(arena, Allowance, 1);
    return slot->pointer;
}

// `usual` is what sixteen instances get.
static inline bool allowance_admits_another(Allowance *allowance, size_t usual)
{
    size_t doublings = (size_t)(63 - __builtin_clzll(++allowance->asked));
    return allowance->spent < usual / 8 * (4 + doublings);
}
