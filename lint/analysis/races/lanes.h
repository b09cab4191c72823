// Sets of threads of one block. A large block is stood for by a few of its warps, and a lane is
// a thread's position among those.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    WARP_LANES = 32,
    MOST_WARPS = 5,
    MOST_LANES = WARP_LANES * MOST_WARPS,
};

typedef struct {
    uint32_t warps[MOST_WARPS];
} Lanes;

static inline bool lanes_have(Lanes lanes, size_t lane)
{
    return (lanes.warps[lane / WARP_LANES] >> (lane % WARP_LANES)) & 1;
}

static inline void lanes_add(Lanes *lanes, size_t lane)
{
    lanes->warps[lane / WARP_LANES] |= 1U << (lane % WARP_LANES);
}

static inline void lanes_remove(Lanes *lanes, size_t lane)
{
    lanes->warps[lane / WARP_LANES] &= ~(1U << (lane % WARP_LANES));
}

static inline Lanes lanes_both(Lanes a, Lanes b)
{
    for (size_t i = 0; i < MOST_WARPS; i++)
        a.warps[i] &= b.warps[i];
    return a;
}

static inline Lanes lanes_either(Lanes a, Lanes b)
{
    for (size_t i = 0; i < MOST_WARPS; i++)
        a.warps[i] |= b.warps[i];
    return a;
}

static inline Lanes lanes_minus(Lanes a, Lanes b)
{
    for (size_t i = 0; i < MOST_WARPS; i++)
        a.warps[i] &= ~b.warps[i];
    return a;
}

// MOST_LANES for an empty set.
static inline size_t lanes_first(Lanes lanes)
{
    for (size_t i = 0; i < MOST_WARPS; i++)
        if (lanes.warps[i])
            return i * WARP_LANES + (size_t)__builtin_ctz(lanes.warps[i]);
    return MOST_LANES;
}

static inline bool lanes_any(Lanes lanes)
{
    return lanes_first(lanes) < MOST_LANES;
}
