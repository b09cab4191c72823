// Accesses that leave a variable, a buffer of known size, or the dynamic shared memory of their launch.
#include "analysis/symbolic/search.h"
#include "analysis/witness/shadow.h"

enum {
    NEAR_BYTES = 64,
};

typedef struct {
    int64_t bytes; // negative if it is not known
    unsigned doubt;
} Extent;

static SearchStep find_unrelated(const Atom *atom, void *context)
{
    const KernelRun *run = context;
    if (!atom_is_open(atom))
        return SEARCH_OPERANDS;
    bool is_related = shapes_grid(run, atom);
    vec_each (argument, &run->arguments)
        is_related |= argument->value.sym && is_made_from(argument->value.sym, atom);
    return is_related ? SEARCH_SKIP : SEARCH_FOUND;
}

// A size says nothing about the launch if it comes from an unknown that the launch does not.
static Extent extent_of(const Replay *replay, const Region *region)
{
    Scenario *scenario = replay->scenario;
    const Sym *size = region->is_dynamic ? scenario->run->shared_bytes : NULL;
    if (region->object && !region->object->allocation)
        size = region->object->size;
    Extent extent = {region->variable.variable && !region->is_dynamic && region->size ? region->size : -1};
    if (size && !search_atoms(size, find_unrelated, (void *)scenario->run))
        extent.bytes = scenario_value(scenario, size, &extent.doubt);
    return extent.doubt & ~DOUBT_SIZE ? (Extent){-1} : extent;
}

static bool is_outside(int64_t offset, const Action *access, Extent extent)
{
    return offset < 0 || offset > extent.bytes - access->size;
}

// The thread that is outside by the least, or -1.
static int nearest_outside(const Action *access, Extent extent, int64_t *distance)
{
    int64_t low;
    int64_t high;
    numbers_bounds(access->offset, &low, &high);
    int nearest = -1;
    if (!is_outside(low, access, extent) && !is_outside(high, access, extent))
        return nearest;
    const Threads *threads = access->kind == ACTION_LOAD && access->users ? access->users : access->threads;
    threads_each (thread, threads) {
        int64_t offset = number_at(access->offset, thread);
        int64_t own = offset < 0 ? -(offset + access->size) : offset - extent.bytes;
        if (is_outside(offset, access, extent) && (nearest < 0 || own < *distance)) {
            nearest = thread;
            *distance = own;
        }
    }
    return nearest;
}

static Harm harm_of(const Action *access)
{
    if (access->kind != ACTION_LOAD)
        return HARM_CERTAIN;
    return access->users || access->region->space == SPACE_LOCAL ? HARM_POSSIBLE : HARM_NONE;
}

static void check_access(Evidence *evidence, const Replay *replay, const Action *access, Extent extent)
{
    const Region *region = access->region;
    int64_t distance = 0;
    int thread = nearest_outside(access, extent, &distance);
    if (thread < 0)
        return;
    Deed part = {replay, access, thread};
    // One fixed element is outside whatever data lead there. A thread's own array is logged an element at a
    // time, and so is a loop's, so neither shows whether the index is fixed.
    bool is_fixed = !access->offset.column && !access->offset.doubt && !extent.doubt && !access->trip &&
                    region->space != SPACE_LOCAL;
    unsigned doubt = access->offset.doubt | extent.doubt |
                     (access->path_doubt & ~(is_fixed ? DOUBT_DATA | DOUBT_POLLED : 0));
    if (region->space != SPACE_GLOBAL)
        evidence->overrun_doubt = evidence->has_overrun ? evidence->overrun_doubt & doubt : doubt;
    evidence->has_overrun |= region->space != SPACE_GLOBAL;
    // Sizes that were chosen one by one may not belong together, but then they do not miss by just an
    // element.
    bool is_chance = region->space == SPACE_GLOBAL && doubt && distance >= NEAR_BYTES &&
                     (offset_of(part) >= 0 || access->path_doubt & ~DOUBT_SIZE);
    // The sizes were chosen too large for an `int`.
    bool has_wrapped = doubt && (distance > INT32_MAX / 2 ||
                                 (offset_of(part) < 0 && extent.bytes / access->size > INT32_MAX));
    if ((doubt & ~DOUBT_SIZE) || is_chance || has_wrapped)
        return;
    bool is_too_small = region->is_dynamic && offset_of(part) >= 0;
    Witness witness =
        witness_from(is_too_small ? WITNESS_SHARED_SIZE : WITNESS_OUT_OF_BOUNDS, (Deed){0}, part);
    int64_t unit = is_too_small ? 1 : access->size;
    witness.address_doubt |= extent.doubt;
    witness.element = (offset_of(part) + (offset_of(part) >= 0 ? access->size - 1 : 0)) / unit;
    witness.length = extent.bytes / unit;
    // A kernel that works in tiles or vectors is mostly meant for sizes that divide.
    bool needs_odd_size = doubt && replay->scenario->plan.sizes == SIZES_RAGGED;
    witness.harm = needs_odd_size && (is_too_small || !has_thread_per_element(replay->scenario))
                       ? HARM_NONE
                       : harm_of(access);
    evidence_add(evidence, witness);
}

void read_bounds(Evidence *evidence, const Replay *replay)
{
    Table extents = {0};
    vec_each (action, &replay->actions) {
        const Action *access = *action;
        if (!action_is_access(access) || access->is_modelled || (access->offset.doubt & ~DOUBT_SIZE))
            continue;
        Extent **extent = (Extent **)table_slot(evidence->arena, &extents, (uintptr_t)access->region);
        if (!*extent) {
            Extent found = extent_of(replay, access->region);
            *extent = arena_copy(evidence->arena, &found, sizeof found);
        }
        if ((*extent)->bytes >= 0)
            check_access(evidence, replay, access, **extent);
    }
}
