#include "analysis/witness/conflict.h"

#include "analysis/replay/survey.h"

enum {
    // A condition with one of these may well let a single thread through.
    DOUBTS_OF_CHOSEN_FEW = DOUBT_DATA | DOUBT_TICKET | DOUBT_ROUGH | DOUBT_UNKNOWN | DOUBT_HIDDEN,
};

// Its index is computed from data in a way that was not followed, as a histogram's is, so any element will
// do.
static bool goes_to_any_bin(const Action *access)
{
    return access->kind != ACTION_LOAD && !access->offset.column && !access->is_modelled &&
           (access->offset.doubt & (DOUBTS_UNREAL | DOUBT_DATA)) == (DOUBT_ROUGH | DOUBT_DATA);
}

// Bins are cleared before they are filled, and read after they are counted into.
static bool uses_bins(const Action *access, const Action *to_any)
{
    if (access->offset.doubt || access->kind == ACTION_ATOMIC)
        return false;
    return to_any->kind == ACTION_ATOMIC ||
           (access->kind == ACTION_STORE && access->index < to_any->index && store_is_constant(access));
}

bool may_race(const Action *access)
{
    if (!action_is_access(access) || !effective_threads(access) || !effective_threads(access)->count ||
        access->size <= 0 || (access->path_doubt & DOUBT_POLLED))
        return false;
    if (access->region->space == SPACE_SHARED)
        return !(access->offset.doubt & (DOUBT_ROUGH | DOUBT_UNKNOWN)) || goes_to_any_bin(access);
    unsigned admitted = DOUBT_SIZE | (access->offset.column ? 0 : DOUBT_DATA);
    return access->region->space == SPACE_GLOBAL && !(access->offset.doubt & ~admitted) &&
           !(access->path_doubt & (DOUBT_TICKET | DOUBT_UNKNOWN | DOUBT_HIDDEN));
}

bool is_contended(Deed a, Deed b, int64_t offset)
{
    if (a.replay != b.replay)
        return false;
    return also_reaches(a.action, b.thread, offset) && also_reaches(b.action, a.thread, offset);
}

// `if (x > *most) atomicMax(most, x)` only saves itself the atomic.
static bool is_peek(Deed load, Deed atomic, int64_t offset)
{
    Place place = load.action->place;
    if (atomic.action->accumulates)
        return false;
    if (place.statement && place.statement->kind == NODE_IF &&
        (survey(load.replay->scenario->trace->surveys, place.site.unit, place.statement) & HOLDS_ATOMIC))
        return true;
    return (atomic.action->path_doubt & (DOUBT_DATA | DOUBT_ROUGH)) &&
           (load.replay != atomic.replay || also_reaches(load.action, atomic.thread, offset));
}

// `if (*found) return; ... if (matches) *found = 1;` works in any order.
static bool raises_flag(const Action *store)
{
    return store->kind == ACTION_STORE && store_is_constant(store) &&
           (store->path_doubt & (DOUBT_DATA | DOUBT_ROUGH));
}

// As in `if (is_best) winner = threadIdx.x; use(winner);`. Under a condition that is a stand-in all threads
// store, but the reader need not be among those that really do.
static bool reads_winner(Deed write, Deed load, int64_t offset)
{
    return write.action->kind == ACTION_STORE && load.action->kind == ACTION_LOAD &&
           load.action->region->space == SPACE_SHARED && (write.action->path_doubt & DOUBT_ROUGH) &&
           !(load.action->path_doubt & DOUBTS_UNREAL) && also_reaches(write.action, load.thread, offset) &&
           store_differs_by_thread(write.action);
}

static bool is_harmful_to_read(Deed load, Deed write, int64_t offset, bool is_write_earlier)
{
    bool is_global = load.action->region->space == SPACE_GLOBAL;
    if ((is_global && raises_flag(write.action)) ||
        (write.action->kind == ACTION_ATOMIC && is_peek(load, write, offset)))
        return false;
    // If the reader stored it too, either the values are equal or the two stores race.
    if (is_write_earlier)
        return write.action->kind == ACTION_ATOMIC || !also_reaches(write.action, load.thread, offset);
    Likeness likeness = compare_with_loaded(write, load, offset);
    return likeness == LIKENESS_DIFFERENT ||
           (likeness == LIKENESS_UNSURE && !is_global && !is_contended(load, write, offset));
}

// Indices that come from data may be a permutation. But `scale[row]`, written twice with one `row` for the
// whole block, is one element whatever the data.
static bool may_meet_by_chance(Deed a, Deed b)
{
    const Action *x = a.action;
    const Action *y = b.action;
    bool from_data[] = {x->offset.doubt & (DOUBT_DATA | DOUBT_TICKET),
                        y->offset.doubt & (DOUBT_DATA | DOUBT_TICKET)};
    if (!from_data[0] || !from_data[1])
        return x->region->space == SPACE_GLOBAL && from_data[0] != from_data[1];
    return a.replay != b.replay || x->offset.column || y->offset.column || x->trip != y->trip ||
           x->place.activation != y->place.activation || x->place.site.node == y->place.site.node ||
           ((x->offset.doubt | y->offset.doubt) & DOUBT_TICKET) ||
           !is_same_expression(x->place.site.node, y->place.site.node);
}

bool is_harmful(Deed a, Deed b, int64_t offset)
{
    const Action *x = a.action;
    const Action *y = b.action;
    unsigned path_doubt = x->path_doubt | y->path_doubt;
    unsigned address_doubt = x->offset.doubt | y->offset.doubt;
    bool is_global = x->region->space == SPACE_GLOBAL;
    if (address_doubt & DOUBT_ROUGH) {
        bool is_first = x->offset.doubt & DOUBT_ROUGH;
        return uses_bins(is_first ? y : x, is_first ? x : y) &&
               !(x->kind == ACTION_LOAD && is_peek(a, b, offset)) &&
               !(y->kind == ACTION_LOAD && is_peek(b, a, offset));
    }
    if ((x->kind == ACTION_ATOMIC && y->kind == ACTION_ATOMIC) || may_meet_by_chance(a, b))
        return false;
    if (reads_winner(a, b, offset))
        return true;
    // Nobody counts the threads whose data pass a test if only one can.
    bool is_tally = (x->counts || y->counts) && !(address_doubt & DOUBT_DATA);
    bool may_be_alone = (path_doubt | address_doubt) & DOUBTS_OF_CHOSEN_FEW & ~(is_tally ? DOUBT_DATA : 0);
    if (may_be_alone &&
        (a.replay != b.replay ? x->place.site.node == y->place.site.node : is_contended(a, b, offset)) &&
        (x->kind != ACTION_ATOMIC && y->kind != ACTION_ATOMIC))
        return false;
    if (x->kind == ACTION_LOAD)
        return is_harmful_to_read(a, b, offset, false);
    if (y->kind == ACTION_LOAD)
        return is_harmful_to_read(b, a, offset, a.replay == b.replay);
    if (x->kind == ACTION_ATOMIC || y->kind == ACTION_ATOMIC)
        return true;
    if (may_be_alone &&
        (is_global || x->place.site.node == y->place.site.node || (address_doubt & DOUBT_HIDDEN)))
        return false;
    Likeness likeness = compare_stored(a, b, offset);
    return likeness == LIKENESS_DIFFERENT ||
           (likeness == LIKENESS_UNSURE && !is_global && x->place.site.node != y->place.site.node &&
            !is_contended(a, b, offset));
}

// The outermost loop in whose different trips the two are.
static Place loop_between(const Trip *a, const Trip *b)
{
    Place loop = {0};
    for (; a; a = a->outer)
        for (const Trip *other = b; other; other = other->outer)
            if (a->loop.site.node == other->loop.site.node && a->outer == other->outer && a != other)
                loop = a->loop;
    return loop;
}

// A warp that has met is done with its earlier loads, and does all those of a statement before its stores.
static bool is_loaded_in_time(Deed load, Deed store)
{
    if ((load.replay->scenario->holds & HOLDS_WARP_BARRIER) && load.action->trip == store.action->trip &&
        load.action->place.statement == store.action->place.statement)
        return true;
    for (size_t i = load.action->index; i < store.action->index; i++) {
        const Action *action = load.replay->actions.items[i];
        if (action->kind == ACTION_WARP_EXCHANGE && threads_have(action->threads, load.thread) &&
            threads_have(action->threads, store.thread))
            return true;
    }
    return false;
}

Witness race_witness(Deed a, Deed b, int64_t offset)
{
    bool is_shared = a.action->region->space == SPACE_SHARED;
    Witness witness = witness_from(is_shared ? WITNESS_SHARED_RACE : WITNESS_GLOBAL_RACE, a, b);
    witness.is_contended =
        is_contended(a, b, offset) && a.action->kind != ACTION_ATOMIC && b.action->kind != ACTION_ATOMIC &&
        (a.action == b.action || (a.action->trip == b.action->trip && a.action->kind == ACTION_LOAD));
    witness.harm = witness_is_in_one_warp(&witness) && !witness.is_contended ? HARM_POSSIBLE : HARM_CERTAIN;
    if (witness.harm == HARM_POSSIBLE && a.action->kind == ACTION_LOAD && is_loaded_in_time(a, b))
        witness.harm = HARM_NONE;
    if (a.replay == b.replay)
        witness.loop = loop_between(a.action->trip, b.action->trip);
    return witness;
}
