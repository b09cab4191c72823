// Barriers that only some threads of a block reach, or only some blocks of a grid.
#include "analysis/witness/shadow.h"

enum {
    ACTIONS_IN_VIEW = 2000,
};

static bool is_block_barrier(const Action *action)
{
    return action->kind == ACTION_BARRIER &&
           (action->detail == MEETING_BLOCK || action->detail == MEETING_CLUSTER ||
            action->detail == MEETING_GRID);
}

// What the threads that missed the barrier do instead decides what comes of it. Once they exit, the barrier
// opens.
static Harm harm_of(const Replay *replay, const Action *split, const Action *barrier)
{
    Harm harm = HARM_NONE;
    for (size_t i = split->index; i < replay->actions.count; i++) {
        const Action *action = replay->actions.items[i];
        bool is_elsewhere = is_block_barrier(action) && action->place.site.node != barrier->place.site.node;
        bool uses_shared = action_is_access(action) && action->region->space == SPACE_SHARED;
        if ((!is_block_barrier(action) && !uses_shared) ||
            first_thread_outside(action->threads, barrier->threads, barrier->others) < 0)
            continue;
        // The two sides of a branch may each have their barrier, and the GPU pairs those.
        if (is_elsewhere && action->threads != action->others &&
            !threads_have(action->threads, threads_next(barrier->threads, 0)))
            return HARM_POSSIBLE;
        if (is_block_barrier(action))
            return HARM_CERTAIN;
        harm = HARM_POSSIBLE;
    }
    return harm;
}

static bool is_shared_access(const Action *action, ActionKind kind)
{
    return action->kind == kind && action->region->space == SPACE_SHARED &&
           !(action->offset.doubt & ~DOUBT_SIZE);
}

// A load after the barrier that finds in the byte what `wanted` accepts.
typedef bool WriteTest(const Write *found, const Action *store);

static const Action *read_after(const Replay *replay, const Action *barrier, const Action *store, int thread,
                                WriteTest *wanted)
{
    int64_t offset = number_at(store->offset, thread);
    for (size_t i = barrier->index; i < replay->actions.count && i < barrier->index + ACTIONS_IN_VIEW; i++) {
        const Action *load = replay->actions.items[i];
        if (!is_shared_access(load, ACTION_LOAD) || load->region != store->region || !load->users ||
            (load->path_doubt & ~DOUBT_SIZE) || !wanted(write_before(replay->machine, load, offset), store))
            continue;
        threads_each (reader, load->users)
            if (reader != thread && also_reaches(load, reader, offset))
                return load;
    }
    return NULL;
}

// Nothing, or what the same store left on an earlier trip.
static bool is_stale(const Write *found, const Action *store)
{
    if (!found)
        return !store->region->has_unseen_writes;
    return found->store->index < store->index && found->store->place.site.node == store->place.site.node;
}

static bool is_of_store(const Write *found, const Action *store)
{
    return found && found->store == store;
}

static int last_absent(const Replay *replay, const Action *barrier)
{
    int thread = replay->thread_count - 1;
    while (threads_have(barrier->threads, thread) || !threads_have(barrier->others, thread))
        thread--;
    return thread;
}

// A load of the slot that an absent thread would have stored, had it come along. A long loop over the slots
// is replayed only at its ends, so the last such thread is tried too.
static const Action *read_of_owed_slot(const Replay *replay, const Action *split, const Action *barrier,
                                       int absent)
{
    const Action *load = NULL;
    for (size_t i = split->index; !load && i < barrier->index; i++) {
        const Action *store = replay->actions.items[i];
        if (!is_shared_access(store, ACTION_STORE) || store->threads != barrier->threads)
            continue;
        load = read_after(replay, barrier, store, absent, is_stale);
        load = load ? load : read_after(replay, barrier, store, last_absent(replay, barrier), is_stale);
    }
    return load;
}

// Whether the others count on the barrier for something that the absent thread has stored since its last one.
static bool hands_on_data(const Replay *replay, const Action *barrier, int absent)
{
    int last = last_absent(replay, barrier);
    for (size_t i = barrier->index; i--;) {
        const Action *store = replay->actions.items[i];
        if (is_block_barrier(store) && threads_have(store->threads, absent))
            break;
        if (is_shared_access(store, ACTION_STORE) &&
            ((threads_have(store->threads, absent) &&
              read_after(replay, barrier, store, absent, is_of_store)) ||
             (threads_have(store->threads, last) && read_after(replay, barrier, store, last, is_of_store))))
            return true;
    }
    return false;
}

static void check_barrier(Evidence *evidence, const Replay *replay, const Action *barrier, Table *seen)
{
    int waiting = threads_next(barrier->threads, 0);
    int absent = first_thread_outside(barrier->others, barrier->threads, barrier->others);
    const Action *split = split_between(replay, barrier, waiting, absent);
    if (!split || (split->offset.doubt & (DOUBTS_UNREAL | DOUBT_HIDDEN)) ||
        (barrier->path_doubt & DOUBT_POLLED))
        return;
    // One condition is one fault, however many barriers it governs.
    void **slot = table_slot(evidence->arena, seen, (uintptr_t)split->place.site.node);
    if (*slot)
        return;
    *slot = seen;
    Witness witness =
        witness_from(WITNESS_DIVERGENCE, (Deed){replay, split, absent}, (Deed){replay, barrier, waiting});
    witness.address_doubt = split->offset.doubt;
    witness.parting = parting_of(split, barrier);
    witness.harm = harm_of(replay, split, barrier);
    if (witness.harm == HARM_NONE && hands_on_data(replay, barrier, absent))
        witness.harm = HARM_POSSIBLE;
    const Action *reading = read_of_owed_slot(replay, split, barrier, absent);
    if (reading) {
        witness.harm = HARM_CERTAIN;
        witness.reading = reading->place;
        witness.array = reading->region->name;
    }
    evidence_add(evidence, witness);
}

// The barrier opens without the threads that have left the kernel. What they owe the others shows in
// unwritten.c.
static bool check_exit(Evidence *evidence, const Replay *replay, const Action *barrier)
{
    int waiting = threads_next(barrier->threads, 0);
    int gone = 0;
    while (threads_have(barrier->others, gone))
        gone++;
    const Action *split = split_between(replay, barrier, waiting, gone);
    if (!split || (split->offset.doubt & ~DOUBT_SIZE) || (barrier->path_doubt & ~DOUBT_SIZE))
        return false;
    Witness witness =
        witness_from(WITNESS_DIVERGENCE, (Deed){replay, split, gone}, (Deed){replay, barrier, waiting});
    witness.address_doubt = split->offset.doubt;
    witness.parting = PARTING_EXIT;
    witness.harm = HARM_NONE;
    evidence_add(evidence, witness);
    return true;
}

void read_divergence(Evidence *evidence, const Replay *replay)
{
    Table seen = {0};
    const Threads *last = NULL;
    bool has_exit = false;
    vec_each (action, &replay->actions) {
        if (!is_block_barrier(*action) || (*action)->threads == last)
            continue;
        if ((*action)->threads != (*action)->others)
            check_barrier(evidence, replay, *action, &seen);
        else if (!has_exit && (*action)->others->count < replay->thread_count)
            has_exit = check_exit(evidence, replay, *action);
        last = (*action)->threads;
    }
}

// The first one; NULL if there is none. `is_sure` is cleared if one may have been missed.
static const Action *first_grid_barrier(const Replay *replay, bool *is_sure)
{
    vec_each (action, &replay->actions) {
        if ((*action)->kind == ACTION_BARRIER && (*action)->detail == MEETING_GRID)
            return *action;
        *is_sure &= (*action)->kind != ACTION_MAY_WAIT;
    }
    *is_sure &= !replay->is_cut_short && !replay->is_rejected;
    return NULL;
}

void read_grid_barriers(Evidence *evidence, const Replay *one, const Replay *other)
{
    bool is_sure = true;
    const Action *a = first_grid_barrier(one, &is_sure);
    const Action *b = first_grid_barrier(other, &is_sure);
    if (!is_sure || !a == !b || ((a ? a : b)->path_doubt & ~DOUBT_SIZE))
        return;
    Deed waiting = {a ? one : other, a ? a : b};
    waiting.thread = threads_next(waiting.action->threads, 0);
    evidence_add(evidence, witness_from(WITNESS_GRID_SKIPPED, (Deed){a ? other : one}, waiting));
}
