#include "analysis/witness/order.h"

// A thread's groups of asynchronous copies of one kind.
typedef struct {
    uint32_t committed;
    uint32_t complete;
} Groups;

typedef struct {
    const Action *copy;
    uint32_t group;
} PendingCopy;

typedef struct {
    Order *order;
    Groups (*groups)[2]; // by thread, and by whether they are bulk copies
    VEC(PendingCopy) pending;
} Copies;

static Groups *groups_of(const Copies *copies, const Action *action, int thread)
{
    return &copies->groups[thread][action->detail == COMPLETION_BULK_GROUP];
}

static void count_groups(Copies *copies, const Action *action)
{
    threads_each (thread, action->threads) {
        Groups *groups = groups_of(copies, action, thread);
        groups->committed += action->kind == ACTION_COMMIT || action->size == AWAIT_ALL;
        if (action->kind == ACTION_COMMIT)
            continue;
        int64_t complete = action->size == AWAIT_OLDEST
                               ? groups->complete + 1
                               : (int64_t)groups->committed - (action->size < 0 ? 0 : action->size);
        if (complete > groups->complete && complete <= groups->committed)
            groups->complete = (uint32_t)complete;
    }
}

static bool completes(const Copies *copies, const Action *action, PendingCopy pending)
{
    const Action *copy = pending.copy;
    int thread = threads_next(copy->threads, 0);
    if (action->kind == ACTION_MAY_WAIT || action->kind == ACTION_SKIP)
        return !action->detail;
    if (copy->detail != COMPLETION_PHASE)
        return action->kind == ACTION_AWAIT && groups_of(copies, copy, thread)->complete > pending.group;
    bool waits_for_phase = action->kind == ACTION_PHASE && action->detail >= PHASE_WAIT;
    // Warps with a role of their own may learn of it from others, whose wait comes later in the log.
    if (action->threads != action->others &&
        (waits_for_phase || (action->kind == ACTION_BARRIER && action->detail == MEETING_UNALIGNED)))
        return true;
    return waits_for_phase && (action->offset.column || action->offset.base == copy->mbarrier);
}

static bool may_order(const Action *action)
{
    return action->kind == ACTION_BARRIER || action->kind == ACTION_WARP_BARRIER ||
           action->kind == ACTION_PHASE || action->kind == ACTION_MAY_WAIT || action->kind == ACTION_SKIP;
}

static void follow_copies(Copies *copies, const Action *action)
{
    Order *order = copies->order;
    bool is_copy = action_is_access(action) && action->detail != COMPLETION_AT_ONCE;
    if (!copies->groups && (is_copy || action->kind == ACTION_COMMIT || action->kind == ACTION_AWAIT))
        copies->groups =
            arena_alloc(order->arena, sizeof *copies->groups * (size_t)order->replay->thread_count);
    if (is_copy) {
        order->ends[action->index] = NEVER_OVER;
        vec_push(
            order->arena, &copies->pending,
            (PendingCopy){action, groups_of(copies, action, threads_next(action->threads, 0))->committed});
    }
    if (action->kind == ACTION_COMMIT || action->kind == ACTION_AWAIT)
        count_groups(copies, action);
    if (action->kind != ACTION_AWAIT && !may_order(action))
        return;
    size_t kept = 0;
    vec_each (pending, &copies->pending) {
        if (completes(copies, action, *pending))
            order->ends[pending->copy->index] = action->index;
        else
            copies->pending.items[kept++] = *pending;
    }
    copies->pending.count = kept;
}

Order order_new(Arena *arena, const Replay *replay)
{
    size_t count = replay->actions.count;
    Order order = {arena, replay, arena_array(arena, uint32_t, count), arena_array(arena, uint32_t, count)};
    Copies copies = {&order};
    for (uint32_t i = 0; i < count; i++) {
        const Action *action = replay->actions.items[i];
        order.ends[i] = i;
        order.waits_before[i] = (uint32_t)order.waits.count;
        if (may_order(action))
            vec_push(arena, &order.waits, action);
        follow_copies(&copies, action);
    }
    return order;
}

static bool is_for_block(const Replay *replay, const Action *barrier)
{
    if (barrier->detail == MEETING_TILES)
        return barrier->size >= replay->thread_count;
    return barrier->detail != MEETING_ARRIVAL &&
           (!barrier->size || (barrier->size >= barrier->others->count && !barrier->offset.column));
}

bool ends_stretch(const Replay *replay, const Action *action)
{
    if (action->threads != action->others)
        return false;
    if (action->kind == ACTION_BARRIER)
        return is_for_block(replay, action);
    return (action->kind == ACTION_MAY_WAIT || action->kind == ACTION_SKIP) && !action->detail;
}

// A block's barrier also waits for the threads that never come, until they exit.
static bool separates(const Replay *replay, const Action *wait, int p, int q)
{
    bool has_either = threads_have(wait->threads, p) || threads_have(wait->threads, q);
    bool has_both = threads_have(wait->threads, p) && threads_have(wait->threads, q);
    bool in_one_warp = p / WARP_SIZE == q / WARP_SIZE;
    switch (wait->kind) {
    case ACTION_WARP_BARRIER:
        return has_either && in_one_warp && (has_both || !threads_have(wait->others, p)) &&
               ((wait->offset.doubt & DOUBTS_UNREAL) || number_at(wait->offset, q) >> p % WARP_SIZE & 1);
    case ACTION_BARRIER:
        if (is_for_block(replay, wait))
            return has_either;
        if (wait->detail == MEETING_TILES)
            return has_both && p / wait->size == q / wait->size;
        return has_both && wait->detail != MEETING_ARRIVAL &&
               number_at(wait->offset, p) == number_at(wait->offset, q);
    case ACTION_PHASE:
        return false;
    default:
        return has_either && (in_one_warp || !wait->detail);
    }
}

bool are_ordered(Order *order, const Action *a, int a_thread, const Action *b, int b_thread)
{
    uint32_t end = order->ends[a->index];
    if (end > b->index)
        return chain_leads(order, b->index, b_thread, a->index, a_thread);
    // Who waits for an mbarrier has the bytes of the copies that it counts.
    if (a_thread == b_thread || (end != a->index && a->detail == COMPLETION_PHASE))
        return true;
    for (size_t i = order->waits_before[b->index]; i > order->waits_before[end]; i--) {
        order->work++;
        if (separates(order->replay, order->waits.items[i - 1], a_thread, b_thread))
            return true;
    }
    return chain_leads(order, end, a_thread, b->index, b_thread) ||
           chain_leads(order, b->index, b_thread, a->index, a_thread);
}
