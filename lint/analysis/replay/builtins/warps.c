// Barriers, shuffles and votes.
#include "analysis/replay/builtins/builtins.h"

Numbers lane_numbers(Machine *m)
{
    return numbers_calculate(m->calculator, OP_BIT_AND, FORMAT_U32, m->rank, numbers_of(WARP_SIZE - 1));
}

static Numbers lanes_of(Machine *m, const Threads *threads, unsigned doubt)
{
    int64_t masks[MOST_THREADS];
    for (int thread = 0; thread < m->calculator->thread_count; thread++)
        masks[thread] = threads->warps[thread / WARP_SIZE];
    return numbers_from(m->calculator, masks, doubt);
}

Numbers active_lanes(Machine *m)
{
    return lanes_of(m, m->active, m->active == m->calculator->all ? 0 : m->doubt & ~m->confirmed);
}

void log_warp_barrier(Machine *m, const Node *node, Numbers mask)
{
    log_action(m, node, (Action){ACTION_WARP_BARRIER, .offset = mask});
}

// A lane whose source lies outside its segment keeps its own value.
static Numbers source_lanes(Machine *m, ShuffleKind kind, Numbers operand, int64_t width)
{
    static const Operator steps[] = {
        [SHUFFLE_UP] = OP_SUBTRACT, [SHUFFLE_DOWN] = OP_ADD, [SHUFFLE_XOR] = OP_BIT_XOR};
    Calculator *c = m->calculator;
    Numbers lane = lane_numbers(m);
    Numbers first = numbers_calculate(c, OP_BIT_AND, FORMAT_I64, lane, numbers_of(-width));
    operand = numbers_calculate(c, OP_BIT_AND, FORMAT_I64, operand,
                                numbers_of((kind == SHUFFLE_INDEX ? width : WARP_SIZE) - 1));
    if (kind == SHUFFLE_INDEX)
        return numbers_calculate(c, OP_ADD, FORMAT_I64, first, operand);
    Numbers source = numbers_calculate(c, (int)steps[kind], FORMAT_I64, lane, operand);
    Numbers distance = numbers_calculate(c, OP_SUBTRACT, FORMAT_I64, source, first);
    Numbers is_inside = numbers_calculate(c, OP_LESS, kind == SHUFFLE_XOR ? FORMAT_I64 : FORMAT_U64, distance,
                                          numbers_of(width));
    return numbers_select(c, threads_where(c, is_inside), source, lane);
}

static const Threads *stray_readers(Machine *m, Numbers sources, Numbers mask)
{
    Calculator *c = m->calculator;
    if (m->active == c->all && c->thread_count % WARP_SIZE == 0 &&
        numbers_identical(mask, numbers_of(UINT32_MAX)))
        return c->none;
    uint32_t strays[MOST_WARPS] = {0};
    threads_each (thread, m->active) {
        int source = (int)number_at(sources, thread);
        if (!threads_have(m->active, source) || !(number_at(mask, thread) >> source % WARP_SIZE & 1))
            strays[thread / WARP_SIZE] |= 1U << thread % WARP_SIZE;
    }
    calculator_charge(c, m->active->count);
    return threads_from(c, strays);
}

Datum run_shuffle(Machine *m, const Node *node, ShuffleKind kind, Numbers mask, Datum value, Numbers operand,
                  int64_t width)
{
    Calculator *c = m->calculator;
    bool is_width_valid = width > 0 && width <= WARP_SIZE && !(width & (width - 1));
    Numbers warp = numbers_calculate(c, OP_SUBTRACT, FORMAT_I64, m->rank, lane_numbers(m));
    Numbers sources = numbers_calculate(c, OP_ADD, FORMAT_I64, warp,
                                        source_lanes(m, kind, operand, is_width_valid ? width : WARP_SIZE));
    sources.doubt |= is_width_valid ? 0 : DOUBT_ROUGH;
    const Action *shuffle = log_action(m, node, (Action){ACTION_WARP_EXCHANGE, .offset = mask});
    bool is_sure = !((sources.doubt | mask.doubt | shuffle->path_doubt) & (DOUBTS_UNREAL | DOUBT_HIDDEN));
    const Threads *strays =
        is_sure && !(sources.doubt & DOUBT_DATA) ? stray_readers(m, sources, mask) : c->none;
    if (value.kind == DATUM_RECORD || value.kind == DATUM_HANDLE)
        value = datum_of(datum_force(m, value), FORMAT_BYTES);
    return datum_shuffle(m, value, sources, shuffle, strays);
}

static Numbers matching_lanes(Machine *m, Numbers value)
{
    int64_t masks[MOST_THREADS] = {0};
    threads_each (thread, m->active) {
        int first = thread / WARP_SIZE * WARP_SIZE;
        for (int other = first; other < first + WARP_SIZE; other++)
            if (threads_have(m->active, other) && number_at(value, other) == number_at(value, thread))
                masks[thread] |= INT64_C(1) << (other - first);
    }
    calculator_charge(m->calculator, 8 * m->active->count);
    return numbers_from(m->calculator, masks, value.doubt);
}

Datum run_vote(Machine *m, const Node *node, VoteKind kind, Numbers mask, Datum value)
{
    Calculator *c = m->calculator;
    log_action(m, node, (Action){ACTION_WARP_EXCHANGE, .offset = mask});
    Numbers votes = datum_force(m, value);
    if (kind != VOTE_MATCH) {
        const Threads *ayes = threads_both(c, m->active, threads_where(c, votes));
        votes = lanes_of(m, kind == VOTE_ALL ? threads_without(c, m->active, ayes) : ayes, votes.doubt);
    } else {
        votes = matching_lanes(m, votes);
    }
    votes = numbers_calculate(c, OP_BIT_AND, FORMAT_U32, votes, mask);
    if (kind == VOTE_ANY || kind == VOTE_ALL)
        votes = numbers_calculate(c, kind == VOTE_ANY ? OP_NOT_EQUAL : OP_EQUAL, FORMAT_U32, votes,
                                  numbers_of(0));
    return datum_of(votes, FORMAT_U32);
}

// The forms without `_sync` have no mask, and mean the lanes that happen to be active.
static size_t take_mask(Machine *m, const Invocation *call, Numbers *mask)
{
    bool has_mask = text_ends_with(callee_name(call->callee), "_sync");
    *mask = has_mask ? argument_numbers(m, call, 0, FORMAT_U32) : active_lanes(m);
    return has_mask;
}

static Datum run_shuffle_function(Machine *m, const Invocation *call)
{
    Numbers mask;
    size_t first = take_mask(m, call, &mask);
    if (call->count < first + 2)
        return run_unknown(m, call);
    bool has_width = call->count > first + 2 && call->written[first + 2]->kind != NODE_NONE;
    Datum value = datum_convert(m, argument_value(m, call, first), result_format(m, call));
    return run_shuffle(m, call->node, (ShuffleKind)call->detail, mask, value,
                       argument_numbers(m, call, first + 1, FORMAT_I32),
                       has_width ? argument_number(m, call, first + 2) : WARP_SIZE);
}

static Datum run_vote_function(Machine *m, const Invocation *call)
{
    Numbers mask;
    size_t first = take_mask(m, call, &mask);
    if (call->count <= first)
        return run_unknown(m, call);
    return call_result(m, call,
                       run_vote(m, call->node, (VoteKind)call->detail, mask, argument_value(m, call, first)));
}

static Datum run_reduction(Machine *m, const Invocation *call)
{
    log_action(m, call->node,
               (Action){ACTION_WARP_EXCHANGE, .offset = argument_numbers(m, call, 0, FORMAT_U32)});
    datum_use(m, call->arguments[1]);
    return datum_stand_in(DOUBT_ROUGH | DOUBT_DATA, result_format(m, call));
}

static Datum run_active_mask(Machine *m, const Invocation *call)
{
    (void)call;
    return datum_of(active_lanes(m), FORMAT_U32);
}

static Datum run_lane(Machine *m, const Invocation *call)
{
    (void)call;
    return datum_of(lane_numbers(m), FORMAT_U32);
}

// `detail` threads make a group.
static Datum run_group_index(Machine *m, const Invocation *call)
{
    return datum_of(
        numbers_calculate(m->calculator, OP_DIVIDE, FORMAT_I32, m->rank, numbers_of(call->detail)),
        FORMAT_I32);
}

static Datum run_election(Machine *m, const Invocation *call)
{
    return datum_calculate(m, OP_EQUAL, FORMAT_U32, run_lane(m, call), datum_integer(0));
}

static Datum run_cluster_barrier(Machine *m, const Invocation *call)
{
    log_barrier(m, call->node, MEETING_CLUSTER, 0, 0);
    return datum_integer(0);
}

static Datum run_warp_barrier(Machine *m, const Invocation *call)
{
    bool has_mask = call->count && call->written[0]->kind != NODE_NONE;
    log_warp_barrier(m, call->node,
                     has_mask ? argument_numbers(m, call, 0, FORMAT_U32) : numbers_of(UINT32_MAX));
    return datum_integer(0);
}

// `detail` is the comparison that turns the count of votes into the result.
static Datum run_block_barrier(Machine *m, const Invocation *call)
{
    Numbers votes = call->count ? argument_numbers(m, call, 0, FORMAT_BOOL) : numbers_of(0);
    log_barrier(m, call->node, MEETING_BLOCK, 0, 0);
    int64_t count = threads_both(m->calculator, m->active, threads_where(m->calculator, votes))->count;
    if (call->detail)
        count = call->detail == OP_EQUAL ? count == m->active->count : count != 0;
    return datum_of((Numbers){count, .doubt = votes.doubt}, FORMAT_I32);
}

static Datum run_named_barrier(Machine *m, const Invocation *call)
{
    log_barrier(m, call->node, MEETING_UNALIGNED, argument_number(m, call, 0),
                call->count > 1 ? argument_number(m, call, 1) : 0);
    return datum_integer(0);
}

const Builtin builtin_warps[] = {
    {"__syncthreads __syncthreads_count cub::CTA_SYNC", run_block_barrier, 0, HOLDS_BARRIER},
    {"__syncthreads_and", run_block_barrier, 1, HOLDS_BARRIER, OP_EQUAL},
    {"__syncthreads_or", run_block_barrier, 1, HOLDS_BARRIER, OP_NOT_EQUAL},
    {"__barrier_sync __barrier_sync_count", run_named_barrier, 1, HOLDS_BARRIER},
    {"__syncwarp cub::WARP_SYNC", run_warp_barrier, 0, HOLDS_WARP_BARRIER},
    {"__shfl __shfl_sync", run_shuffle_function, 2, HOLDS_WARP_EXCHANGE, SHUFFLE_INDEX},
    {"__shfl_up __shfl_up_sync", run_shuffle_function, 2, HOLDS_WARP_EXCHANGE, SHUFFLE_UP},
    {"__shfl_down __shfl_down_sync", run_shuffle_function, 2, HOLDS_WARP_EXCHANGE, SHUFFLE_DOWN},
    {"__shfl_xor __shfl_xor_sync", run_shuffle_function, 2, HOLDS_WARP_EXCHANGE, SHUFFLE_XOR},
    {"__ballot __ballot_sync", run_vote_function, 1, HOLDS_WARP_EXCHANGE, VOTE_BALLOT},
    {"__any __any_sync", run_vote_function, 1, HOLDS_WARP_EXCHANGE, VOTE_ANY},
    {"__all __all_sync", run_vote_function, 1, HOLDS_WARP_EXCHANGE, VOTE_ALL},
    {"__match_any_sync", run_vote_function, 2, HOLDS_WARP_EXCHANGE, VOTE_MATCH},
    {"__reduce_*_sync __match_all_sync __uni_sync", run_reduction, 2, HOLDS_WARP_EXCHANGE},
    {"__activemask", run_active_mask},
    {"cub::LaneId __nvvm_read_ptx_sreg_laneid cuda::ptx::get_sreg_laneid cutlass::arch::LaneId cutlass::canonical_lane_idx",
     run_lane, 0, HOLDS_THREAD_X},
    {"cutlass::canonical_warp_idx*", run_group_index, 0, HOLDS_THREAD_X, WARP_SIZE},
    {"cutlass::canonical_warp_group_idx", run_group_index, 0, HOLDS_THREAD_X, 4L * WARP_SIZE},
    {"cute::elect_one_sync", run_election, 0, HOLDS_THREAD_X},
    {"__cluster_barrier_wait cute::cluster_wait cute::cluster_sync", run_cluster_barrier, 0, HOLDS_BARRIER},
    {0},
};
