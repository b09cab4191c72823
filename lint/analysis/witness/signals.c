// One thread tells other blocks or another GPU that its block is done: it raises a flag, or draws a ticket so
// that the last block to finish does the rest. The block's other threads must be done first.
// Likewise, they must wait for a thread that waits for such a signal.
#include "analysis/witness/shadow.h"

static bool is_global_access(const Action *action)
{
    return action_is_access(action) && action->region->space == SPACE_GLOBAL;
}

// The first that takes part in the action, after the warp of `thread`; or -1.
static int thread_of_later_warp(const Action *action, int thread)
{
    return threads_next(action->threads, (thread / WARP_SIZE + 1) * WARP_SIZE);
}

// By the block that drew the ticket, at an address that the ticket does not choose. With no fence to show
// that it is meant for that block, only the use of a sum that is still growing counts.
static bool is_used_after(const Replay *replay, const Action *signal, Deed write, bool has_fence)
{
    for (size_t i = signal->index + 1; i < replay->actions.count; i++) {
        const Action *use = replay->actions.items[i];
        if (!action_is_access(use) || use->region != write.action->region ||
            !(use->path_doubt & DOUBT_TICKET) || (use->offset.doubt & DOUBT_TICKET))
            continue;
        if ((has_fence && use->kind == ACTION_LOAD) ||
            (write.action->accumulates && use->kind != ACTION_STORE && !use->accumulates &&
             also_reaches(use, threads_next(use->threads, 0), offset_of(write))))
            return true;
    }
    return false;
}

// The writer passes a fence, as one does before a signal, and then gives none of its own.
static bool leaves_signal_to_others(const Replay *replay, const Action *signal, Deed write)
{
    bool has_fenced = false;
    for (size_t i = write.action->index + 1; i < replay->actions.count; i++) {
        const Action *action = replay->actions.items[i];
        if (ends_stretch(replay, action))
            break;
        if (!threads_have(action->threads, write.thread))
            continue;
        if (has_fenced && action_is_public(action))
            return false;
        has_fenced |= action->kind == ACTION_FENCE && i < signal->index;
    }
    return has_fenced;
}

// A flag that only some data raise, or that another follows, may say something else than "done".
static bool is_last_word(const Replay *replay, const Action *flag)
{
    for (size_t i = flag->index + 1; i < replay->actions.count; i++)
        if (action_is_public(replay->actions.items[i]))
            return false;
    return !(flag->path_doubt & ~DOUBTS_CHOSEN);
}

// The signallers go on to wait for the others' signals, and their block waits for them: a barrier between
// blocks or GPUs, before which all of the block's threads are to be done.
static bool opens_meeting(const Replay *replay, const Action *signal)
{
    bool has_polled = false;
    for (size_t i = signal->index + 1; i < replay->actions.count; i++) {
        const Action *action = replay->actions.items[i];
        if (ends_stretch(replay, action))
            return has_polled && action->kind == ACTION_BARRIER;
        if (action_is_access(action) && !(action->path_doubt & DOUBT_POLLED) && !action_is_public(action) &&
            action->kind != ACTION_LOAD)
            return false;
        has_polled |= action_is_poll(action) && action->threads->count <= WARP_SIZE;
    }
    return false;
}

static void check_signal(Evidence *evidence, Order *order, const Action *signal, bool has_fence)
{
    const Replay *replay = order->replay;
    Deed signaller = {replay, signal, threads_next(signal->threads, 0)};
    for (size_t i = signal->index; i--;) {
        Deed write = {replay, replay->actions.items[i]};
        if (ends_stretch(replay, write.action))
            return;
        if (!is_global_access(write.action) || write.action->kind == ACTION_LOAD)
            continue;
        write.thread = thread_of_later_warp(write.action, signaller.thread);
        if (write.thread < 0 || are_ordered(order, write.action, write.thread, signal, signaller.thread))
            continue;
        if (opens_meeting(replay, signal) || leaves_signal_to_others(replay, signal, write) ||
            is_used_after(replay, signal, write, has_fence)) {
            evidence_add(evidence, witness_of_signal(WITNESS_EARLY_SIGNAL, write, signaller));
            return;
        }
    }
}

// A thread that goes on to use memory by itself has taken a lock, or waited for its own sake.
static void check_wait(Evidence *evidence, const Replay *replay, const Action *wait)
{
    int waiter = threads_next(wait->threads, 0);
    for (size_t i = wait->index + 1; i < replay->actions.count; i++) {
        const Action *action = replay->actions.items[i];
        if (action->kind == ACTION_SPLIT || action->kind == ACTION_FENCE)
            continue;
        int reader = thread_of_later_warp(action, waiter);
        if (action->kind != ACTION_LOAD || !is_global_access(action) || action->is_volatile ||
            !threads_have(action->threads, waiter) || reader < 0)
            return;
        Witness witness =
            witness_from(WITNESS_LONE_WAIT, (Deed){replay, wait, waiter}, (Deed){replay, action, reader});
        witness.address_doubt = 0;
        evidence_add(evidence, witness);
        return;
    }
}

void read_early_signals(Evidence *evidence, Order *order)
{
    bool has_fence = false;
    vec_each (each, &order->replay->actions) {
        const Action *action = *each;
        has_fence |= action->kind == ACTION_FENCE;
        if (action_is_poll(action) && action->threads->count == 1)
            check_wait(evidence, order->replay, action);
        if (!action_is_public(action) || action->threads->count >= WARP_SIZE ||
            (action->path_doubt & (DOUBT_TICKET | DOUBT_POLLED)))
            continue;
        bool is_lone = action->threads->count == 1;
        if ((is_lone &&
             (action_draws_ticket(action) || (has_fence && is_last_word(order->replay, action)))) ||
            opens_meeting(order->replay, action))
            check_signal(evidence, order, action, has_fence);
    }
}
