// The trials of one launch.
#pragma once

#include "analysis/witness/outcome.h"
#include "analysis/witness/trial.h"

enum {
    PAST_A_WARP = WARP_SIZE + 1, // a size that splits both a block and a warp
};

typedef struct {
    const Trace *trace;
    const Event *launch;
    size_t work_left;     // for trying further; with none, only first blocks are replayed
    bool is_a_later_trip; // of a host's loop whose number of trips is not known
    VEC(Trial *) trials;
    Outcome outcome;
} Search;

void run_search(Search *search);

// Runs the trial, unless the search has one that covers those blocks.
const Trial *trial_of(Search *search, Plan plan, unsigned blocks);

// confirm.c. Whether the trial's witness also shows with other choices of what it rests on. `fit` is the
// trial that suited the kernel best.
bool is_confirmed(Search *search, const Trial *trial, const Trial *fit, const Witness *witness);

static inline Plan with_sizes(Plan plan, Sizes sizes, int64_t size)
{
    plan.sizes = sizes;
    plan.size = size;
    return plan;
}
