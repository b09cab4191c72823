// Warp primitives whose masks disagree with the lanes that call them.
#include "analysis/witness/readers.h"

enum {
    DOUBTS_OF_NO_RUN = DOUBTS_UNREAL | DOUBT_HIDDEN,
};

static bool is_warp_primitive(const Action *action)
{
    return action->kind == ACTION_WARP_BARRIER || action->kind == ACTION_WARP_EXCHANGE;
}

// What the absent lane next does that waits; NULL if it exits first, and so holds nobody up.
static const Action *next_wait(const Replay *replay, const Action *split, int absent)
{
    for (size_t i = split->index; i < replay->actions.count; i++) {
        const Action *action = replay->actions.items[i];
        if (threads_have(action->threads, absent) &&
            (action->kind == ACTION_MAY_WAIT || action->kind == ACTION_BARRIER || is_warp_primitive(action)))
            return action;
    }
    return NULL;
}

static void check_absent(Evidence *evidence, const Replay *replay, const Action *call, int caller, int absent)
{
    const Action *split = split_between(replay, call, caller, absent);
    if (!split || (split->offset.doubt & DOUBTS_OF_NO_RUN))
        return;
    // The same call in the other side of a branch meets this one.
    const Action *wait = next_wait(replay, split, absent);
    if (wait &&
        (wait->kind == ACTION_MAY_WAIT || (wait->kind == call->kind && !threads_have(wait->threads, caller))))
        return;
    Witness witness =
        witness_from(WITNESS_ABSENT_LANE, (Deed){replay, split, absent}, (Deed){replay, call, caller});
    witness.harm = wait ? HARM_POSSIBLE : HARM_NONE;
    witness.parting = parting_of(split, call);
    evidence_add(evidence, witness);
}

static void check_call(Evidence *evidence, const Replay *replay, const Action *call)
{
    if (call->threads == call->others && numbers_identical(call->offset, (Numbers){UINT32_MAX}))
        return;
    threads_each (thread, call->threads) {
        int warp = thread / WARP_SIZE;
        uint32_t mask = (uint32_t)number_at(call->offset, thread);
        uint32_t absent = mask & call->others->warps[warp] & ~call->threads->warps[warp];
        if (!(mask >> thread % WARP_SIZE & 1)) {
            Witness witness = witness_from(WITNESS_UNNAMED_CALLER, (Deed){0}, (Deed){replay, call, thread});
            witness.harm = HARM_POSSIBLE;
            witness.element = mask;
            evidence_add(evidence, witness);
            return;
        }
        if (absent) {
            check_absent(evidence, replay, call, thread, warp * WARP_SIZE + __builtin_ctz(absent));
            return;
        }
    }
}

// A lane that has exited, or was never there, gives zero on today's GPUs.
static void check_stray(Evidence *evidence, const Replay *replay, const StrayValue *stray)
{
    const Action *shuffle = stray->shuffle;
    bool is_alive = stray->source < replay->thread_count && threads_have(shuffle->others, stray->source);
    const Action *split = stray->source < replay->thread_count
                              ? split_between(replay, shuffle, stray->reader, stray->source)
                              : NULL;
    if (((stray->store->path_doubt | (split ? split->offset.doubt : 0)) & DOUBTS_OF_NO_RUN))
        return;
    Witness witness = witness_from(WITNESS_STRAY_VALUE, (Deed){replay, stray->store, stray->source},
                                   (Deed){replay, shuffle, stray->reader});
    witness.address_doubt = split ? split->offset.doubt : 0;
    witness.harm = is_alive ? HARM_CERTAIN : HARM_POSSIBLE;
    evidence_add(evidence, witness);
}

void read_masks(Evidence *evidence, const Replay *replay)
{
    size_t known = evidence->witnesses.count;
    vec_each (stray, &replay->stray_values)
        check_stray(evidence, replay, stray);
    if (evidence->witnesses.count > known)
        return;
    const Action *last = NULL;
    vec_each (action, &replay->actions) {
        const Action *call = *action;
        if (!is_warp_primitive(call) || call->is_modelled || (call->offset.doubt & DOUBTS_OF_NO_RUN) ||
            (call->path_doubt & DOUBT_POLLED) ||
            (last && last->threads == call->threads && numbers_identical(last->offset, call->offset)))
            continue;
        check_call(evidence, replay, call);
        last = call;
    }
}
