// One scenario of a launch, with some of its blocks replayed and read.
#pragma once

#include "analysis/witness/witness.h"

typedef enum {
    BLOCKS_FIRST = 1 << 0,
    BLOCKS_NEIGHBOURS = 1 << 1, // of the first, if that writes to global memory
    BLOCKS_LAST = 1 << 2,
} Blocks;

// Signs that the kernel was written for other blocks or sizes, from the weakest to the strongest.
enum {
    MISFIT_OF_UNWRITTEN = 1,
    MISFIT_OF_SIZES = 2,
    MISFIT_OF_COLLISION = 4,
    MISFIT_OF_OVERRUN = 8,
    MISFIT_OF_REJECTION = 16,
};

typedef VEC(const Node *) NodeList;

typedef struct {
    Plan plan;
    unsigned blocks;        // Blocks bits
    const Setting *setting; // NULL if the launch cannot run
    Witnesses witnesses;
    Gaps gaps;
    VEC(Place) unreached; // see Replay
    NodeList reached;
    int misfit; // MISFIT bits
    bool is_misfit_of_sizes;
    bool has_inputs;
    bool has_flags;
    bool
        is_block_doubtful; // it fails a condition of the host, or is a guess that is no whole number of warps
    bool has_warp_barrier;
    bool has_single_trip; // see Replay
    bool repeats_barrier;
    bool meets_by_size; // a size decides whether threads get to a barrier or a warp primitive
    bool is_rejected;   // the program does not admit the scenario
    bool always_traps;
    bool is_taken; // its witnesses were considered
    size_t work;
} Trial;

// All that it points to lives as long as the trace.
Trial trial_run(const Trace *trace, const Event *launch, Plan plan, unsigned blocks);
