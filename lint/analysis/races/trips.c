// Moving a world's loops from trip to trip.
#include "analysis/races/world.h"

// All are computed before any is bound, since each may be written in the others.
static Numbers *snapshot(World *world, const Loop *loop, bool of_next_trip)
{
    Numbers *copies = arena_array(world->arena, Numbers, loop->variables.count + 1);
    for (size_t i = 0; i < loop->variables.count; i++) {
        const Atom *variable = loop->variables.items[i];
        const Sym *sym = of_next_trip ? variable->b : variable->sym;
        copies[i] = sym && world_is_needed(world, variable) ? world_evaluate(world, sym) : NOWHERE;
        if (copies[i].differs)
            copies[i].values =
                arena_copy(world->arena, copies[i].values, world->lane_count * sizeof(int64_t));
    }
    return copies;
}

static void bind_all(World *world, const Loop *loop, const Numbers *values)
{
    for (size_t i = 0; i < loop->variables.count; i++)
        world_bind(world, loop->variables.items[i], values[i]);
    world->trip++;
}

void world_enter_loop(World *world, const Loop *loop)
{
    vec_each (variable, &loop->variables)
        if (world_is_needed(world, *variable))
            world_bind(world, *variable, world_evaluate(world, (*variable)->a));
    world->trip++;
}

void world_forget_loop(World *world, const Loop *loop)
{
    vec_each (variable, &loop->variables)
        world_bind(world, *variable, NOWHERE);
    world->trip++;
}

void world_skip_to_trip(World *world, const Loop *loop, int64_t trip)
{
    Symbols *s = world->symbols;
    vec_each (variable, &loop->variables) {
        const Sym *step = world_is_needed(world, *variable) ? loop_step(s, *variable) : NULL;
        world_bind(world, *variable,
                   step ? world_evaluate(world, sym_add(s, (*variable)->a, sym_scale(s, step, trip)))
                        : NOWHERE);
    }
    world->trip++;
}

static Numbers blend(World *world, Lanes takes_first, Numbers first, Numbers second)
{
    Numbers result = {first.doubt | second.doubt, true,
                      .values = arena_array(world->arena, int64_t, world->lane_count)};
    for (size_t lane = 0; lane < world->lane_count; lane++)
        result.values[lane] = number_at(lanes_have(takes_first, lane) ? first : second, lane);
    return result;
}

Lanes world_next_trip(World *world, const Loop *loop, Lanes running, unsigned *doubt)
{
    bool tests_last = loop->place.site.node->flags & NODE_BODY_FIRST;
    Numbers *last = snapshot(world, loop, false);
    Numbers *next = snapshot(world, loop, true);
    if (!tests_last)
        bind_all(world, loop, next);
    Lanes going_on = lanes_both(running, world_test(world, loop->condition, doubt));
    bool some_stay = lanes_any(lanes_minus(world->all, going_on));
    for (size_t i = 0; some_stay && i < loop->variables.count; i++)
        if (!(next[i].doubt & FROM_NOWHERE))
            next[i] = lanes_any(going_on) ? blend(world, going_on, next[i], last[i]) : last[i];
    if (some_stay || tests_last)
        bind_all(world, loop, next);
    return going_on;
}

void world_advance_loop(World *world, const Loop *loop)
{
    bind_all(world, loop, snapshot(world, loop, true));
}
