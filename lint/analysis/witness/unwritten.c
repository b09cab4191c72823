// Slots of shared memory that are read before anything is stored in them, where that reaches a result.
#include "analysis/witness/shadow.h"

static bool is_sure(const Action *access)
{
    return !((access->offset.doubt | access->path_doubt) & ~DOUBT_SIZE);
}

// The store and the thread that would have written the byte, had that thread come to the store.
static Deed missed_store(const Replay *replay, const Action *load, int64_t offset)
{
    for (size_t i = load->index; i--;) {
        const Action *store = replay->actions.items[i];
        if (store->kind != ACTION_STORE || store->region != load->region || !store->offset.column)
            continue;
        for (int thread = 0; thread < replay->thread_count; thread++)
            if ((uint64_t)(offset - number_at(store->offset, thread)) < (uint64_t)store->size &&
                !threads_have(store->threads, thread) &&
                !also_reaches(store, threads_next(store->threads, 0), offset) &&
                (store->offset.doubt & ~DOUBT_SIZE) == 0 &&
                (!store->trip || !store->trip->number || !load->trip))
                return (Deed){replay, store, thread};
    }
    return (Deed){0};
}

static const Action *barrier_between(const Replay *replay, const Action *store, const Action *load)
{
    for (size_t i = store->index; i < load->index; i++)
        if (replay->actions.items[i]->kind == ACTION_BARRIER)
            return replay->actions.items[i];
    return NULL;
}

// A thread that owes a slot and misses the barrier after it is a fault of that barrier.
static bool blame_barrier(Evidence *evidence, Deed owed, Deed reader)
{
    const Replay *replay = reader.replay;
    const Action *barrier = barrier_between(replay, owed.action, reader.action);
    if (!barrier || threads_have(barrier->threads, owed.thread))
        return false;
    int waiting = threads_next(barrier->threads, 0);
    const Action *split = split_between(replay, barrier, waiting, owed.thread);
    if (!split || split->index > owed.action->index)
        return false;
    Witness witness = witness_from(WITNESS_DIVERGENCE, (Deed){replay, split, owed.thread},
                                   (Deed){replay, barrier, waiting});
    witness.array = witness_from(WITNESS_UNWRITTEN, owed, reader).array;
    witness.address_doubt = split->offset.doubt;
    witness.parting = parting_of(split, barrier);
    witness.reading = reader.action->place;
    evidence_add(evidence, witness);
    return true;
}

static bool has_race(const Evidence *evidence)
{
    vec_each (witness, &evidence->witnesses)
        if (witness->kind == WITNESS_SHARED_RACE && witness->harm == HARM_CERTAIN)
            return true;
    return false;
}

// With threads that wait at different places, a store may come later in the log than its reader.
static bool is_written_later(const Replay *replay, const Action *load, int64_t offset)
{
    const Write *write = contents_writes(replay->machine, load->region, offset);
    for (; write; write = write->earlier)
        if (write->store->index > load->index && write_covers(write, offset) &&
            !threads_have(load->threads, write->thread))
            return true;
    return false;
}

static bool reads_unwritten(const Replay *replay)
{
    vec_each (action, &replay->actions)
        if (is_sure(*action) && replay_unwritten_reader(replay, *action) >= 0)
            return true;
    return false;
}

void read_unwritten(Evidence *evidence, const Replay *replay)
{
    if (!reads_unwritten(replay))
        return;
    evidence->reads_unwritten = true;
    UnwrittenRead read = replay_unwritten_result(replay);
    if (!read.load || has_race(evidence))
        return;
    Deed reader = {replay, read.load, read.thread};
    int64_t offset = offset_of(reader);
    Deed owed = missed_store(replay, read.load, offset);
    bool is_outside = offset < 0 || (read.load->region->size && offset >= read.load->region->size);
    if (is_outside || is_written_later(replay, read.load, offset) ||
        (owed.action && blame_barrier(evidence, owed, reader)))
        return;
    Witness witness = witness_from(WITNESS_UNWRITTEN, owed, reader);
    witness.element = offset / read.load->size;
    // Code that the choices kept all threads from may be what fills it.
    bool rests_on_choice = replay->scenario->is_shape_guessed || witness.address_doubt ||
                           witness.path_doubt || replay->unreached.count;
    if (owed.action || !rests_on_choice)
        evidence_add(evidence, witness);
}
