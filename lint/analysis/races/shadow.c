#include "analysis/races/shadow.h"

enum {
    MOST_RECORDS = 12, // of one cell that an access is compared with
    DEEPEST_FIELD = 4,
};

// One step, performed once on one cell.
typedef struct Record {
    const struct Record *earlier;
    const Step *step;
    size_t at;
    uint64_t field; // 0 for the whole element
    Lanes lanes;
    unsigned doubt;
    unsigned value_doubt;
    int64_t value;
    bool is_atomic;
} Record;

typedef struct {
    const Object *object;
    Record *reads;
    Record *writes; // those before the last barrier still tell what the cell holds
} Cell;

// An address for each lane. Records have no layout, so a field is told by its name.
typedef struct {
    Numbers element;
    Numbers within[DEEPEST_FIELD];
    size_t depth;
    uint64_t field;
    unsigned doubt;
} Addresses;

void shadow_block_barrier(Shadow *shadow)
{
    shadow->block_barrier_at = ++shadow->clock;
}

void shadow_warp_barrier(Shadow *shadow, Lanes lanes)
{
    shadow->any_warp_barrier_at = ++shadow->clock;
    for (size_t warp = 0; warp < MOST_WARPS; warp++)
        if (lanes.warps[warp])
            shadow->warp_barrier_at[warp] = shadow->clock;
}

static Addresses evaluate_addresses(World *world, const Sym *address)
{
    Addresses result = {0};
    for (;;) {
        const Atom *base = sym_base(address);
        if (base->kind == ATOM_ADDRESS) {
            result.element = world_evaluate(world, address);
            result.doubt |= result.element.doubt;
            return result;
        }
        Numbers offset = world_evaluate(world, sym_subtract(world->symbols, address, base->sym));
        result.doubt |= offset.doubt;
        if (result.depth == DEEPEST_FIELD)
            return (Addresses){.doubt = FROM_NOWHERE};
        result.within[result.depth++] = offset;
        result.field = scramble(result.field, sym_atom(base->b)->id);
        address = base->a;
    }
}

static Cell *cell_at(Shadow *shadow, const Addresses *addresses, size_t lane)
{
    int64_t element;
    const Object *object = world_object_at(shadow->world, number_at(addresses->element, lane), &element);
    // An index below zero lands at the far end of some other atom's range.
    if (!object || object->kind != OBJECT_SHARED || element > INT32_MAX)
        return NULL;
    bool is_beyond = sym_is_constant(object->size) && element >= object->size->constant;
    shadow->overflows |= is_beyond && !addresses->doubt;
    if (is_beyond)
        return NULL;
    uint64_t key[] = {object->id, (uint64_t)element, 0};
    for (size_t i = 0; i < addresses->depth; i++)
        if (number_at(addresses->within[i], lane))
            key[2] = scramble(key[2] + i, (uint64_t)number_at(addresses->within[i], lane));
    MapValue *slot = map_slot(shadow->world->arena, &shadow->cells, key, sizeof key);
    if (!slot->pointer)
        slot->pointer = arena_new(shadow->world->arena, Cell, object);
    return slot->pointer;
}

static bool overlap(const Record *a, const Record *b)
{
    if (a->field && b->field)
        return a->field == b->field;
    const Record *whole = a->field ? b : a;
    const Record *part = a->field ? a : b;
    return !part->field || whole->step->size > part->step->size;
}

static bool is_current(const Shadow *shadow, const Record *record)
{
    return record && record->at > shadow->block_barrier_at;
}

static bool same_value(const Record *a, const Record *b)
{
    return a->field == b->field && a->value == b->value &&
           !((a->value_doubt | b->value_doubt) & FROM_NOWHERE);
}

// Storing what the cell has held since before the barrier changes nothing for anyone.
static bool is_silent(const Shadow *shadow, const Cell *cell, const Record *write)
{
    return cell->writes && !is_current(shadow, cell->writes) && same_value(cell->writes, write) &&
           !((write->value_doubt | cell->writes->value_doubt) & FROM_SHARED);
}

static Lanes readers_of(Shadow *shadow, const Step *load)
{
    Arena *arena = shadow->world->arena;
    MapValue *slot = map_slot(arena, &shadow->readers, (const void *)&load, sizeof(const Step *));
    if (!slot->constant) {
        Lanes lanes = lanes_using_load(shadow->world, load);
        slot->constant = arena_copy(arena, &lanes, sizeof lanes);
    }
    return *(const Lanes *)slot->constant;
}

static bool has_stored(const Shadow *shadow, const Cell *cell, const Record *read, size_t lane)
{
    size_t count = 0;
    for (const Record *write = cell->writes; is_current(shadow, write) && count++ < MOST_RECORDS;
         write = write->earlier)
        if (!write->is_atomic && write->at < read->at && overlap(write, read) &&
            lanes_have(write->lanes, lane))
            return true;
    return false;
}

// Which of several threads wins with one statement is nothing that a barrier would decide.
static bool stores_conflict(const Record *earlier, const Record *now)
{
    if (earlier->is_atomic || now->is_atomic)
        return true;
    return earlier->step != now->step && earlier->step->stored != now->step->stored &&
           !same_value(earlier, now) &&
           !(earlier->value_doubt & now->value_doubt & (FROM_NOWHERE | FROM_DATA));
}

// The lanes of the earlier access that race with this lane's.
static Lanes rivals(Shadow *shadow, const Cell *cell, const Record *earlier, const Record *now, size_t lane)
{
    // Made-up data proves nothing against other made-up data.
    if (!overlap(earlier, now) || (earlier->is_atomic && now->is_atomic) ||
        (earlier->doubt & now->doubt & FROM_DATA))
        return (Lanes){0};
    Lanes others = earlier->lanes;
    lanes_remove(&others, lane);
    if (earlier->at < shadow->warp_barrier_at[lane / WARP_LANES])
        others.warps[lane / WARP_LANES] = 0;
    // A made-up size may have put into two warps what the program keeps within one.
    bool is_stretched = shadow->warps_are_guessed || ((earlier->doubt | now->doubt) & FROM_SIZES);
    if (!lanes_any(others) || (is_stretched && earlier->at < shadow->any_warp_barrier_at))
        return (Lanes){0};
    if (now->step->kind == STEP_LOAD) {
        // A thread that stored there itself is not waiting for another's value.
        bool is_own = !earlier->is_atomic && has_stored(shadow, cell, now, lane);
        return !is_own && lanes_have(readers_of(shadow, now->step), lane) ? others : (Lanes){0};
    }
    if (earlier->step->kind == STEP_LOAD)
        return lanes_both(others, readers_of(shadow, earlier->step));
    if (!stores_conflict(earlier, now))
        return (Lanes){0};
    // A thread that makes both stores ends with the second.
    return earlier->is_atomic || now->is_atomic ? others : lanes_minus(others, now->lanes);
}

// Another warp makes the plainer witness.
static size_t choose_rival(Lanes lanes, size_t lane)
{
    Lanes elsewhere = lanes;
    elsewhere.warps[lane / WARP_LANES] = 0;
    return lanes_first(lanes_any(elsewhere) ? elsewhere : lanes);
}

typedef struct {
    const Record *earlier;
    const Record *now;
    size_t earlier_lane;
    size_t lane;
} Witness;

static bool crosses_warps(Witness witness)
{
    return witness.earlier && witness.earlier_lane / WARP_LANES != witness.lane / WARP_LANES;
}

static void compare(Shadow *shadow, const Cell *cell, const Record *earlier, Witness access, Witness *best)
{
    for (size_t count = 0; is_current(shadow, earlier) && count < MOST_RECORDS;
         count++, earlier = earlier->earlier) {
        Lanes lanes =
            earlier == access.now ? (Lanes){0} : rivals(shadow, cell, earlier, access.now, access.lane);
        if (!lanes_any(lanes))
            continue;
        Witness found = {earlier, access.now, choose_rival(lanes, access.lane), access.lane};
        if (!best->earlier || (crosses_warps(found) && !crosses_warps(*best)))
            *best = found;
    }
}

// A plain read that only decides whether an atomic on the same place is worth making.
static bool is_peek(const KernelRun *run, const Step *step)
{
    const Step *next = step + 1;
    while (next != run->steps.items + run->steps.count && next->kind == STEP_LOAD)
        next++;
    return step->kind == STEP_LOAD && next != run->steps.items + run->steps.count &&
           next->kind == STEP_ATOMIC && next->address == step->address;
}

bool shadow_access(Shadow *shadow, const Step *step, Lanes lanes, unsigned doubt, Arena *arena,
                   Conflict *conflict)
{
    World *world = shadow->world;
    Addresses addresses = evaluate_addresses(world, step->address);
    if (addresses.doubt & (FROM_NOWHERE | FROM_SHARED))
        return false;
    Numbers stored = step->kind == STEP_STORE && step->stored ? world_evaluate(world, step->stored) : NOWHERE;
    Record model = {.step = step,
                    .at = ++shadow->clock,
                    .field = addresses.field,
                    .doubt = addresses.doubt | (doubt & FROM_DATA),
                    .value_doubt = stored.doubt,
                    .is_atomic = step->kind == STEP_ATOMIC || is_peek(world->run, step)};
    Cell *cells[MOST_LANES] = {0};
    for (size_t lane = 0; lane < world->lane_count; lane++) {
        Cell *cell = lanes_have(lanes, lane) ? cell_at(shadow, &addresses, lane) : NULL;
        model.value = number_at(stored, lane);
        if (!cell || is_silent(shadow, cell, &model))
            continue;
        Record **latest = step->kind == STEP_LOAD ? &cell->reads : &cell->writes;
        if (!*latest || (*latest)->at != model.at) {
            model.earlier = *latest;
            *latest = arena_copy(world->arena, &model, sizeof model);
        }
        lanes_add(&(*latest)->lanes, lane);
        cells[lane] = cell;
    }
    Witness best = {0};
    for (size_t lane = 0; lane < world->lane_count && !crosses_warps(best); lane++) {
        const Cell *cell = cells[lane];
        if (!cell)
            continue;
        Witness access = {.now = step->kind == STEP_LOAD ? cell->reads : cell->writes, .lane = lane};
        if (step->kind != STEP_LOAD)
            compare(shadow, cell, cell->reads, access, &best);
        compare(shadow, cell, cell->writes, access, &best);
    }
    if (!best.earlier)
        return false;
    *conflict = (Conflict){cells[best.lane]->object,
                           {best.earlier->step, world_thread(world, best.earlier_lane, arena)},
                           {step, world_thread(world, best.lane, arena)},
                           best.earlier->at,
                           step->kind == STEP_STORE && best.earlier->step->address == step->address &&
                               best.earlier->step->place.statement == step->place.statement &&
                               lanes_have(best.now->lanes, best.earlier_lane)};
    return true;
}
