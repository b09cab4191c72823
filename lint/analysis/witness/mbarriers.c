// One thread initialises an mbarrier, and the others must wait for that before they arrive or wait at it.
#include "analysis/witness/readers.h"

static bool is_initialisation(const Action *action)
{
    return action->kind == ACTION_PHASE && action->detail == PHASE_INITIALISE;
}

// A thread that uses the initialiser's mbarrier in the action and has not waited for it, or -1.
static int user_of(Deed initialiser, const Action *use, const bool may_know[MOST_WARPS])
{
    if (is_initialisation(use) || (use->offset.doubt & ~DOUBT_SIZE))
        return -1;
    threads_each (thread, use->threads)
        if (number_at(use->offset, thread) == offset_of(initialiser) && !may_know[thread / WARP_SIZE])
            return thread;
    return -1;
}

static void note_warps(const Action *action, bool may_know[MOST_WARPS])
{
    for (int warp = 0; warp < MOST_WARPS; warp++)
        may_know[warp] |= action->threads->warps[warp] != 0;
}

// Returns whether it was used too early. No mbarrier orders anything before that is settled.
static bool check_first_uses(Evidence *evidence, const Order *order, Deed initialiser)
{
    bool may_know[MOST_WARPS] = {0};
    note_warps(initialiser.action, may_know);
    for (size_t i = order->waits_before[initialiser.action->index] + 1; i < order->waits.count; i++) {
        const Action *wait = order->waits.items[i];
        if (ends_stretch(order->replay, wait))
            return false;
        Deed use = {order->replay, wait,
                    wait->kind == ACTION_PHASE ? user_of(initialiser, wait, may_know) : -1};
        if (use.thread >= 0) {
            evidence_add(evidence, witness_from(WITNESS_EARLY_PHASE, initialiser, use));
            return true;
        }
        if (wait->kind != ACTION_PHASE && wait->kind != ACTION_WARP_BARRIER)
            note_warps(wait, may_know);
    }
    return false;
}

void read_mbarriers(Evidence *evidence, const Order *order)
{
    // One barrier after the last of them cures all.
    vec_each (wait, &order->waits)
        if (is_initialisation(*wait) && !(((*wait)->offset.doubt | (*wait)->path_doubt) & ~DOUBTS_CHOSEN) &&
            check_first_uses(evidence, order,
                             (Deed){order->replay, *wait, threads_next((*wait)->threads, 0)}))
            return;
}
