// Barriers, and the cooperative groups that stand for a thread's block, warp or grid.
#include "analysis/api/api.h"

static Value model_barrier(Walker *w, const Call *call)
{
    emit_step(w, (Step){.kind = (StepKind)call->api->detail, .place = call->place});
    return (Value){0};
}

const Api api_groups[] = {
    {"__syncthreads __syncthreads_count __syncthreads_and __syncthreads_or", model_barrier, "", 0,
     STEP_BLOCK_BARRIER},
    {"__syncwarp", model_barrier, "", 0, STEP_WARP_BARRIER},
    {0},
};
