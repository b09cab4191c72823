// A number for each thread of a block, and sets of those threads. A thread is known by its rank, in which
// x runs fastest.
//
// Numbers are `base + scale * column[rank]`. Columns and sets are immutable and interned, and operations on
// them are remembered, so most of a loop's index arithmetic costs the same for one thread as for a thousand.
#pragma once

#include "analysis/kernel_run.h"
#include "support/map.h"

enum {
    MOST_WARPS = MOST_THREADS / WARP_SIZE,
};

// What a number rests on besides the program's text. With none, every run has this very number.
typedef enum {
    DOUBT_SIZE = 1 << 0,    // an input that the scenario chose
    DOUBT_HIDDEN = 1 << 1,  // a constant or a host's result that was not seen, and was chosen too
    DOUBT_DATA = 1 << 2,    // the made-up contents of memory
    DOUBT_TICKET = 1 << 3,  // the order in which threads reach an atomic
    DOUBT_POLLED = 1 << 4,  // a flag or a lock, which another thread may change at any time
    DOUBT_ROUGH = 1 << 5,   // a stand-in for data that was not worth computing; no run need have it
    DOUBT_UNKNOWN = 1 << 6, // a stand-in for what could not be computed
    DOUBTS_CHOSEN = DOUBT_SIZE | DOUBT_HIDDEN,
    DOUBTS_UNREAL = DOUBT_POLLED | DOUBT_ROUGH | DOUBT_UNKNOWN,
} Doubt;

typedef struct {
    uint32_t warps[MOST_WARPS]; // a bit for each lane
    int count;
    uint64_t serial; // hashed instead of its address, which differs from run to run
} Threads;

typedef struct {
    int64_t low;
    int64_t high;
    uint64_t bits; // of all the items together
    bool rises;    // from each thread to the next
    uint64_t serial;
    int64_t items[];
} Column;

typedef struct {
    int64_t base;
    int64_t scale;
    const Column *column; // NULL if all threads have `base`
    unsigned doubt;
} Numbers;

// How the bits of a number are read. Integers are kept extended to 64 bits, and reals as their bits.
typedef enum {
    FORMAT_BOOL,
    FORMAT_I8,
    FORMAT_U8,
    FORMAT_I16,
    FORMAT_U16,
    FORMAT_I32,
    FORMAT_U32,
    FORMAT_I64,
    FORMAT_U64,
    FORMAT_POINTER,
    FORMAT_F32,
    FORMAT_F64,
    FORMAT_BYTES, // a record, or a type that is not known
} Format;

static inline int64_t number_at(Numbers numbers, int thread)
{
    uint64_t own = numbers.column ? (uint64_t)numbers.scale * (uint64_t)numbers.column->items[thread] : 0;
    return (int64_t)((uint64_t)numbers.base + own);
}

static inline bool numbers_identical(Numbers a, Numbers b)
{
    return a.base == b.base && a.column == b.column && (!a.column || a.scale == b.scale);
}

static inline bool threads_have(const Threads *threads, int thread)
{
    return threads->warps[thread / WARP_SIZE] >> (thread % WARP_SIZE) & 1;
}

// The first member that is `from` or later, or -1.
static inline int threads_next(const Threads *threads, int from)
{
    for (int warp = from / WARP_SIZE; warp < MOST_WARPS; from = ++warp * WARP_SIZE) {
        uint32_t rest = threads->warps[warp] >> (from % WARP_SIZE);
        if (rest)
            return from + __builtin_ctz(rest);
    }
    return -1;
}

#define threads_each(thread, threads) \
    for (int thread = threads_next(threads, 0); (thread) >= 0; (thread) = threads_next(threads, (thread) + 1))

// Bounds on what all the block's threads have, whether or not they execute the instruction.
void numbers_bounds(Numbers numbers, int64_t *low, int64_t *high);
