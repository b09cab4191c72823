// Loads and stores through pointers, which may lead each thread to another region.
#include "analysis/replay/machine.h"

enum {
    MOST_DESTINATIONS = 32, // of one access
};

// Some of the threads that make an access: all that reach one region, or one element of their own.
typedef struct {
    const Threads *threads;
    Region *region;
    Numbers offset;
} Destination;

static Destination next_destination(Machine *m, Numbers address, const Threads *left)
{
    Calculator *c = m->calculator;
    int64_t first = number_at(address, threads_next(left, 0));
    Destination to = {left, region_at(m, first), address};
    if (!to.region)
        return to;
    to.offset.base = (int64_t)((uint64_t)address.base - (uint64_t)to.region->address);
    if (!address.column)
        return to;
    int64_t low;
    int64_t high;
    numbers_bounds(address, &low, &high);
    if (to.region->space == SPACE_LOCAL) {
        Numbers is_same = numbers_calculate(c, OP_EQUAL, FORMAT_I64, address, numbers_of(first));
        to.threads = threads_both(c, left, threads_where(c, is_same));
        to.offset = (Numbers){first - to.region->address, .doubt = address.doubt};
    } else if (region_at(m, low) != to.region || region_at(m, high) != to.region) {
        uint32_t warps[MOST_WARPS] = {0};
        threads_each (thread, left)
            if (region_at(m, number_at(address, thread)) == to.region)
                warps[thread / WARP_SIZE] |= 1U << thread % WARP_SIZE;
        calculator_charge(c, left->count);
        to.threads = threads_from(c, warps);
    }
    return to;
}

static Action *log_access(Machine *m, const Node *node, Destination to, const Action *model)
{
    Action access = *model;
    access.threads = to.threads;
    access.region = to.region;
    access.offset = to.offset;
    return log_action(m, node, access);
}

// Whether it lies in the thread's variable. An offset that was made up is no reason to say otherwise.
static bool stays_inside(Machine *m, const Node *node, Destination to, const Action *model)
{
    const Region *region = to.region;
    if (!region->size || !region->variable.variable || (to.offset.doubt & DOUBT_HIDDEN) ||
        (to.offset.base >= 0 && to.offset.base <= region->size - model->size))
        return true;
    log_access(m, node, to, model);
    return false;
}

static void note_lost_address(Machine *m, const Node *node, Destination to, bool writes)
{
    bool is_shared = to.region && to.region->space == SPACE_SHARED;
    if (to.region && writes && (to.offset.doubt & DOUBTS_UNREAL)) {
        to.region->has_unseen_writes = true;
        to.region->contents->blurred = m->replay->actions.count;
    }
    if ((to.offset.doubt & DOUBT_UNKNOWN) && (is_shared || writes))
        stop_short(m, node, "the address that it %s could not be computed", writes ? "writes to" : "reads");
}

static Datum read_from(Machine *m, const Node *node, Destination to, const Action *model, Format format)
{
    if (to.region && to.region->space == SPACE_LOCAL) {
        if (!stays_inside(m, node, to, model))
            return datum_stand_in(DOUBT_ROUGH, format);
        Datum value = local_load(m, to.region, to.offset.base, model->size, format);
        value.numbers.doubt |= to.offset.doubt & ~DOUBT_HIDDEN;
        return value;
    }
    note_lost_address(m, node, to, false);
    if (!to.region)
        return datum_stand_in(DOUBT_ROUGH | DOUBT_DATA | (model->is_volatile ? DOUBT_POLLED : 0), format);
    Datum value = datum_load(m, log_access(m, node, to, model), format);
    value.numbers.doubt |= model->is_volatile ? DOUBT_POLLED : 0;
    return value;
}

Datum memory_read(Machine *m, const Node *node, Datum pointer, Action model, Format format)
{
    Numbers address = datum_force(m, datum_convert(m, pointer, FORMAT_POINTER));
    Datum value = datum_stand_in(DOUBT_ROUGH, format);
    const Threads *left = m->active;
    for (int i = 0; left->count; i++) {
        if (i == MOST_DESTINATIONS)
            return datum_stand_in(DOUBT_ROUGH, format);
        Destination to = next_destination(m, address, left);
        Datum part = read_from(m, node, to, &model, format);
        value = i ? datum_select(m, to.threads, part, value) : part;
        left = threads_without(m->calculator, left, to.threads);
    }
    return value;
}

// A stand-in for an address may as well lead to the thread's own variables.
static bool is_made_from_input(Numbers address)
{
    return address.doubt && !(address.doubt & ~(DOUBT_SIZE | DOUBT_DATA));
}

static void write_to(Machine *m, const Node *node, Destination to, const Action *model, Datum value)
{
    if (to.region && to.region->space == SPACE_LOCAL) {
        const Threads *active = m->active;
        value.numbers.doubt |= to.offset.doubt & (DOUBT_DATA | DOUBTS_UNREAL);
        m->active = to.threads;
        if (stays_inside(m, node, to, model))
            local_store(m, to.region, to.offset.base, model->size, value);
        m->active = active;
        return;
    }
    datum_use(m, value);
    note_lost_address(m, node, to, true);
    if (m->is_probing || (!to.region && !is_made_from_input(to.offset)))
        return;
    if (!to.region)
        to = (Destination){to.threads, elsewhere_region(m), {.doubt = DOUBT_ROUGH | DOUBT_DATA}};
    Action *store = log_access(m, node, to, model);
    store->stored = arena_copy(m->arena, &value, sizeof value);
    to.region->is_written = true;
    vec_push(m->arena, &to.region->contents->stores, store);
    if (m->has_strays)
        datum_note_strays(m, store);
}

void memory_write(Machine *m, const Node *node, Datum pointer, Action model, Datum value)
{
    Numbers address = datum_force(m, datum_convert(m, pointer, FORMAT_POINTER));
    model.kind = model.kind == ACTION_ATOMIC ? ACTION_ATOMIC : ACTION_STORE;
    const Threads *left = m->active;
    for (int i = 0; left->count; i++) {
        Destination to = next_destination(m, address, left);
        if (i == MOST_DESTINATIONS) {
            if (to.region && to.region->space == SPACE_LOCAL)
                local_store(m, to.region, 0, to.region->size ? to.region->size : INT32_MAX,
                            datum_stand_in(DOUBT_ROUGH, FORMAT_BYTES));
            return;
        }
        write_to(m, node, to, &model, value);
        left = threads_without(m->calculator, left, to.threads);
    }
}
