// Races among the threads of one block. In each stretch between the block's barriers, the accesses to a
// region are laid over its writes, once forwards and once backwards.
#include "analysis/witness/conflict.h"

enum {
    WORK_OF_ORDERING = 1 << 25,
};

// Of the races that an action ends, the one that begins last.
typedef struct {
    Deed earlier;
    Deed later;
    int64_t offset;
} Race;

typedef struct {
    const Action *earlier;
    const Action *later;
} Pair;

typedef struct {
    Evidence *evidence;
    Order *order;
    Shadow shadow;
    Race *races;     // by the later action
    Pair chained[2]; // the last that a chain put in order
} Finder;

static bool crosses_warps(Deed a, Deed b)
{
    return a.thread / WARP_SIZE != b.thread / WARP_SIZE;
}

static bool is_copy(const Action *access)
{
    return access->detail != COMPLETION_AT_ONCE;
}

static bool is_in_flight(const Finder *finder, Deed copy, Deed access)
{
    return finder->order->ends[copy.action->index] > access.action->index;
}

// A race between warps says more than one within a warp, and a nearer one more than a farther.
static bool improves(const Race *known, Deed earlier, Deed later)
{
    if (!known->later.action)
        return true;
    if (crosses_warps(earlier, later) != crosses_warps(known->earlier, known->later))
        return crosses_warps(earlier, later);
    return earlier.action->index > known->earlier.action->index;
}

// Following chains is dear, and the threads of two actions are nearly always ordered alike.
static bool are_in_order(Finder *finder, Deed a, Deed b)
{
    for (size_t i = 0; i < COUNT_OF(finder->chained); i++)
        if (finder->chained[i].earlier == a.action && finder->chained[i].later == b.action)
            return true;
    size_t work = finder->order->work;
    if (work > WORK_OF_ORDERING)
        return true;
    if (!are_ordered(finder->order, a.action, a.thread, b.action, b.thread))
        return false;
    if (finder->order->work > work + MOST_THREADS) {
        finder->chained[1] = finder->chained[0];
        finder->chained[0] = (Pair){a.action, b.action};
    }
    return true;
}

static bool on_collision(void *context, Deed writer, Deed access, int64_t offset)
{
    Finder *finder = context;
    bool is_writer_earlier = writer.action->index <= access.action->index;
    Deed a = is_writer_earlier ? writer : access;
    Deed b = is_writer_earlier ? access : writer;
    Race *race = &finder->races[b.action->index];
    bool is_early_use = is_copy(a.action) && a.action != b.action && is_in_flight(finder, a, b);
    if ((a.thread == b.thread && !is_early_use) || !improves(race, a, b))
        return true;
    if (a.action->kind == ACTION_ATOMIC && b.action->kind == ACTION_ATOMIC)
        return true;
    // What a library's call does within itself is in order, whatever its model looks like.
    if (a.action->is_modelled && a.action == b.action)
        return true;
    if (!are_in_order(finder, a, b) && (is_early_use || is_harmful(a, b, offset)))
        *race = (Race){a, b, offset};
    return true;
}

static int compare_bases(const void *first, const void *second)
{
    int64_t a = (*(const Action *const *)first)->offset.base;
    int64_t b = (*(const Action *const *)second)->offset.base;
    return (a > b) - (a < b);
}

// Whether each thread keeps to elements of its own, as in most loops over global memory. It does if all
// accesses space the threads out alike, and those that come near each other stay within that spacing.
static bool is_private(Arena *arena, const Accesses *accesses)
{
    Numbers pattern = accesses->items[0]->offset;
    if (!pattern.column || !pattern.column->rises || pattern.scale <= 0)
        return false;
    vec_each (access, accesses)
        if ((*access)->offset.column != pattern.column || (*access)->offset.scale != pattern.scale ||
            is_copy(*access))
            return false;
    Accesses sorted = {0};
    vec_each (access, accesses)
        vec_push(arena, &sorted, *access);
    vec_sort(&sorted, compare_bases);
    __int128 reach = (__int128)pattern.scale * pattern.column->high;
    __int128 begin = 0;
    __int128 end = INT64_MIN - reach; // of the first thread's bytes
    vec_each (access, &sorted) {
        __int128 base = (*access)->offset.base;
        begin = base >= end + reach ? base : begin;
        end = base + (*access)->size > end ? base + (*access)->size : end;
        if (end - begin > pattern.scale)
            return false;
    }
    return true;
}

static void search_region(Finder *finder, const Accesses *accesses)
{
    const Replay *replay = finder->order->replay;
    size_t loads_before_write = 0;
    size_t loads = 0;
    vec_each (access, accesses) {
        loads += (*access)->kind == ACTION_LOAD;
        loads_before_write = (*access)->kind == ACTION_LOAD ? loads_before_write : loads;
    }
    if (loads == accesses->count || is_private(finder->order->arena, accesses))
        return;
    shadow_reset(&finder->shadow, accesses);
    vec_each (access, accesses)
        shadow_visit(&finder->shadow, replay, *access, (*access)->kind != ACTION_LOAD, on_collision, finder);
    shadow_reset(&finder->shadow, accesses);
    for (size_t i = accesses->count; loads_before_write && i--;) {
        const Action *access = accesses->items[i];
        bool is_load = access->kind == ACTION_LOAD;
        shadow_visit(&finder->shadow, replay, access, !is_load, is_load ? on_collision : NULL, finder);
    }
}

// `open` has the stretch's accesses, and is left with the copies that outlast it.
static void search_stretch(Finder *finder, Accesses *open, Accesses *scratch, uint32_t end)
{
    vec_each (region, &finder->order->replay->regions) {
        scratch->count = 0;
        for (size_t i = 0; (*region)->is_written && i < open->count; i++)
            if (open->items[i]->region == *region)
                vec_push(finder->order->arena, scratch, open->items[i]);
        search_region(finder, scratch);
    }
    size_t kept = 0;
    vec_each (access, open)
        if (finder->order->ends[(*access)->index] > end)
            open->items[kept++] = *access;
    open->count = kept;
}

static Witness witness_of_race(const Finder *finder, const Race *race)
{
    Witness witness = race_witness(race->earlier, race->later, race->offset);
    if (is_copy(race->earlier.action) && race->earlier.action != race->later.action &&
        is_in_flight(finder, race->earlier, race->later)) {
        witness.kind = WITNESS_EARLY_USE;
        witness.harm = HARM_CERTAIN;
    }
    return witness;
}

// A barrier before one race's later access would cure all the races that span it, so they are one fault, and
// as harmful as the worst of them.
static void report_races(const Finder *finder, Space space)
{
    Witness fault = {0};
    uint32_t cured_before = 0;
    for (uint32_t i = 0; i <= finder->order->replay->actions.count; i++) {
        const Race *race = i < finder->order->replay->actions.count ? &finder->races[i] : NULL;
        if (race && (!race->later.action || race->later.action->region->space != space))
            continue;
        Witness witness = race ? witness_of_race(finder, race) : (Witness){0};
        if (race && race->earlier.action->index < cured_before) {
            if (witness.harm < fault.harm && !witness.is_contended && witness.kind == fault.kind &&
                !(witness.address_doubt & ~fault.address_doubt))
                fault.harm = witness.harm;
            continue;
        }
        if (fault.second.place.site.node)
            evidence_add(finder->evidence, fault);
        fault = witness;
        cured_before = i + (race && (race->earlier.action == race->later.action || witness.is_contended));
    }
}

void read_races(Evidence *evidence, Order *order)
{
    const Replay *replay = order->replay;
    Finder finder = {evidence, order, {order->arena}, arena_array(order->arena, Race, replay->actions.count)};
    Accesses open = {0};
    Accesses scratch = {0};
    vec_each (action, &replay->actions) {
        if (may_race(*action) && (*action)->region->is_written)
            vec_push(order->arena, &open, *action);
        else if (open.count && ends_stretch(replay, *action))
            search_stretch(&finder, &open, &scratch, (*action)->index);
    }
    search_stretch(&finder, &open, &scratch, NEVER_OVER);
    report_races(&finder, SPACE_SHARED);
    report_races(&finder, SPACE_GLOBAL);
    if (order->work > WORK_OF_ORDERING)
        evidence->gave_up = "its threads wait for each other in more ways than were followed";
    evidence->work += (finder.shadow.touches + order->work) / TOUCHES_PER_WORK;
}
