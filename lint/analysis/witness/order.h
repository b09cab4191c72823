// Happens-before among the threads of one block.
//
// Barriers of the whole block cut the log into stretches, and only within one can accesses race. There, two
// threads are ordered by a narrower barrier that both take, or by a chain of arrivals and waits.
#pragma once

#include "analysis/replay/replay.h"

enum {
    NEVER_OVER = INT32_MAX,
};

typedef struct {
    Arena *arena;
    const Replay *replay;
    uint32_t *ends;            // by action: the index at which it is over, which a copy's wait decides
    uint32_t *waits_before;    // by action: how many of `waits` precede it
    VEC(const Action *) waits; // all that may order threads
    struct Chains *chains;
    size_t work;
} Order;

Order order_new(Arena *arena, const Replay *replay);

// Whether all that came before it is over for all that follows, but for asynchronous copies.
bool ends_stretch(const Replay *replay, const Action *action);

// Whether one thread's action is over before the other's begins, either way. `a` is the earlier in the log.
bool are_ordered(Order *order, const Action *a, int a_thread, const Action *b, int b_thread);

// chains.c: whether what a thread did before the index is made known to another before its index.
bool chain_leads(Order *order, uint32_t from, int from_thread, uint32_t to, int to_thread);
