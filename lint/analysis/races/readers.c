// Which threads use what they load. A reduction often lets every thread read the total although
// only one goes on with it, and a stale value that is dropped does no harm.
#include "analysis/races/shadow.h"

typedef enum {
    FLOW_UNSEEN,
    FLOW_NONE,
    FLOW_DIRECT,
    FLOW_THROUGH_OTHERS, // by a shuffle or unknown code, so it may be another thread's
} Flow;

typedef struct {
    World *world;
    const Sym *address;
    Map flows; // by atom
} Search;

static Flow stronger(Flow a, Flow b)
{
    return a > b ? a : b;
}

static Flow flow_into(Search *search, const Sym *sym);

static Flow flow_into_atom(Search *search, const Atom *atom)
{
    if (atom->kind == ATOM_LOAD && atom->a == search->address)
        return FLOW_DIRECT;
    MapValue *slot =
        map_slot(search->world->arena, &search->flows, (const void *)&atom, sizeof(const Atom *));
    if (slot->number == FLOW_UNSEEN) {
        // A loop's variable leads back to itself, and finds there what is known so far.
        slot->number = FLOW_NONE;
        slot->number = flow_into(search, atom->a);
        Flow flow =
            stronger((Flow)slot->number, stronger(flow_into(search, atom->b), flow_into(search, atom->c)));
        bool is_exchange = atom->kind == ATOM_OPAQUE && (atom->varies & VARIES_UNKNOWN);
        slot->number = flow != FLOW_NONE && is_exchange ? FLOW_THROUGH_OTHERS : flow;
    }
    return (Flow)slot->number;
}

static Flow flow_into(Search *search, const Sym *sym)
{
    Flow flow = FLOW_NONE;
    for (size_t i = 0; sym && i < sym->count; i++)
        for (size_t j = 0; j < sym->terms[i].count; j++)
            flow = stronger(flow, flow_into_atom(search, sym->terms[i].factors[j]));
    return flow;
}

// The lanes that could ever pass the guards.
static Lanes possible_lanes(World *world, const Guard *guards, Flow flow)
{
    Lanes lanes = world->all;
    for (; guards; guards = guards->outer) {
        if (sym_varies(guards->condition) & (VARIES_LOOP | VARIES_BLOCK))
            continue;
        unsigned doubt = 0;
        Lanes passing = world_test(world, guards->condition, &doubt);
        if (!doubt)
            lanes = lanes_both(lanes, passing);
    }
    for (size_t warp = 0; flow == FLOW_THROUGH_OTHERS && warp < MOST_WARPS; warp++)
        lanes.warps[warp] = lanes.warps[warp] ? UINT32_MAX : 0;
    return lanes;
}

Lanes lanes_using_load(World *world, const Step *load)
{
    Search search = {world, load->address};
    Lanes users = {0};
    vec_each (step, &world->run->steps) {
        Flow flow = stronger(flow_into(&search, step->address), flow_into(&search, step->stored));
        if (flow != FLOW_NONE)
            users = lanes_either(users, possible_lanes(world, step->guards, flow));
        for (const Guard *guard = step->guards; guard; guard = guard->outer) {
            flow = flow_into(&search, guard->condition);
            if (flow != FLOW_NONE)
                users = lanes_either(users, possible_lanes(world, step->guards, flow));
        }
    }
    // With no use in sight, it went somewhere that steps do not show, such as printf.
    return lanes_any(users) ? users : world->all;
}
