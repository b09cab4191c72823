// "The last block to finish does the rest": one thread counts its block as finished with an atomic, and the
// block that draws the last ticket reads what all have written. The block's other threads must be done first.
#include "analysis/witness/shadow.h"

static bool is_global_access(const Action *action)
{
    return action_is_access(action) && action->region->space == SPACE_GLOBAL;
}

static bool is_signal(const Action *action)
{
    return action->kind == ACTION_ATOMIC && is_global_access(action) && action->accumulates &&
           action->threads->count == 1 && !(action->place.site.node->flags & NODE_DISCARDED) &&
           !(action->path_doubt & (DOUBT_TICKET | DOUBT_POLLED));
}

// By the block that drew the ticket, at an address that the ticket does not choose.
static bool is_read_after(const Replay *replay, const Action *signal, const Region *region)
{
    for (size_t i = signal->index; i < replay->actions.count; i++) {
        const Action *load = replay->actions.items[i];
        if (load->kind == ACTION_LOAD && load->region == region && (load->path_doubt & DOUBT_TICKET) &&
            !(load->offset.doubt & DOUBT_TICKET))
            return true;
    }
    return false;
}

static void check_signal(Evidence *evidence, Order *order, const Action *signal)
{
    const Replay *replay = order->replay;
    int signaller = threads_next(signal->threads, 0);
    for (size_t i = signal->index; i--;) {
        const Action *write = replay->actions.items[i];
        if (ends_stretch(replay, write))
            return;
        if (!is_global_access(write) || write->kind == ACTION_LOAD)
            continue;
        int writer = threads_next(write->threads, (signaller / WARP_SIZE + 1) * WARP_SIZE);
        if (writer >= 0 && !are_ordered(order, write, writer, signal, signaller) &&
            is_read_after(replay, signal, write->region)) {
            Witness witness = witness_from(WITNESS_EARLY_SIGNAL, (Deed){replay, write, writer},
                                           (Deed){replay, signal, signaller});
            witness.array =
                witness_from(WITNESS_EARLY_SIGNAL, (Deed){0}, (Deed){replay, write, writer}).array;
            witness.address_doubt = 0;
            evidence_add(evidence, witness);
            return;
        }
    }
}

void read_early_signals(Evidence *evidence, Order *order)
{
    bool has_fence = false;
    vec_each (action, &order->replay->actions) {
        has_fence |= (*action)->kind == ACTION_FENCE;
        if (has_fence && is_signal(*action))
            check_signal(evidence, order, *action);
    }
}
