// Replays a kernel's steps for the threads of its first block, in lockstep, and watches shared
// memory. Whatever may be a barrier counts as one, and whatever may not happen is left out.
#include "analysis/races/shadow.h"

enum {
    FIRST_TRIPS = 3,
    LAST_TRIPS = 2,
    MOST_TRIPS = 12,     // of a loop whose end cannot be skipped to, such as a tree's
    HURRIED_WORK = 6000, // from here on, loops make two trips
    MOST_WORK = 24000,
    ACCESS_WORK = 8, // what an access costs, in values computed
};

// A loop that is under way.
typedef struct Trip {
    const Loop *loop;
    size_t began_at; // this trip, by the shadow's clock
    size_t loop_began_at;
    const struct Trip *outer;
} Trip;

typedef struct {
    Arena *arena; // for the races
    World *world;
    Shadow shadow;
    const Trip *trip;

    bool orders_itself; // since the last barrier, it has waited for a lock or a flag
    Races races;
} Replay;

// The threads that are at some point of the kernel.
typedef struct {
    Lanes lanes;
    unsigned doubt;         // whether they get there
    unsigned absence_doubt; // whether the others do not
} Presence;

// What a loop's body holds.
typedef struct {
    const Step *end;
    bool accesses;
    bool may_stop_block;
    bool may_stop_warp;
    bool test_may_stop;
    bool polls;
    bool moves_address;
} Body;

static Presence presence_under(Replay *replay, const Guard *guard, Presence outer)
{
    if (!guard)
        return outer;
    Presence presence = presence_under(replay, guard->outer, outer);
    if (guard->kind == GUARD_AFTER_EXIT || !lanes_any(presence.lanes))
        return presence;
    // The first world takes `mode == 2` to be true, and the second sees the other branch.
    if (!replay->world->choices.is_inland)
        world_oblige(replay->world, guard->condition);
    unsigned doubt = 0;
    Lanes passing = world_test(replay->world, guard->condition, &doubt);
    presence.doubt |= doubt;
    presence.absence_doubt |= lanes_any(lanes_minus(presence.lanes, passing)) ? doubt : 0;
    presence.lanes = lanes_both(presence.lanes, passing);
    return presence;
}

static Race *race_on(const Races *races, const Object *object)
{
    vec_each (race, races)
        if (race->object == object)
            return race;
    return NULL;
}

static void note_race(Replay *replay, const Conflict *conflict)
{
    const Object *object = conflict->object;
    Race *known = race_on(&replay->races, object);
    // Through a pointer that alternates, one line reaches several arrays.
    vec_each (race, &replay->races)
        known = race->second.step == conflict->second.step ? race : known;
    if (known) {
        known->is_alone &= known->second.step == conflict->second.step;
        return;
    }
    Race race = {object, conflict->first, conflict->second, .is_contended = conflict->is_contended,
                 .is_alone = true};
    for (const Trip *trip = replay->trip; trip; trip = trip->outer)
        if (conflict->first_at > trip->loop_began_at && conflict->first_at <= trip->began_at)
            race.loop = trip->loop;
    vec_push(replay->arena, &replay->races, race);
}

static void replay_access(Replay *replay, const Step *step, Presence outer)
{
    Presence presence = presence_under(replay, step->guards, outer);
    if (replay->orders_itself || !lanes_any(presence.lanes) || (presence.doubt & FROM_NOWHERE))
        return;
    replay->world->work += ACCESS_WORK;
    Conflict conflict;
    if (!shadow_access(&replay->shadow, step, presence.lanes, presence.doubt, replay->arena, &conflict))
        return;
    note_race(replay, &conflict);
    // Go on as if it had been mended, so that one missing barrier gives one race.
    shadow_block_barrier(&replay->shadow);
    shadow_access(&replay->shadow, step, presence.lanes, presence.doubt, replay->arena, &conflict);
}

static void replay_barrier(Replay *replay, const Step *step, Presence outer)
{
    Presence presence = presence_under(replay, step->guards, outer);
    Lanes lanes = presence.absence_doubt ? replay->world->all : presence.lanes;
    if (step->kind == STEP_WARP_BARRIER)
        shadow_warp_barrier(&replay->shadow, lanes);
    else if (lanes_any(lanes))
        shadow_block_barrier(&replay->shadow);
    if (step->kind == STEP_BLOCK_BARRIER && lanes_any(lanes))
        replay->orders_itself = false;
}

static bool is_in_test(const Step *step, const Loop *loop)
{
    for (const Guard *guard = step->guards; guard != loop->guards && guard; guard = guard->outer)
        if (guard->kind == GUARD_LOOP)
            return false;
    return !sym_is_constant(loop->condition) && !(loop->place.site.node->flags & NODE_BODY_FIRST);
}

static Body survey(const Step *begin, const Step *limit)
{
    const Loop *loop = begin->loop;
    Body body = {begin + 1};
    for (; body.end != limit && (body.end->kind != STEP_LOOP_END || body.end->loop != loop); body.end++) {
        const Step *step = body.end;
        bool may_stop = step->kind == STEP_BLOCK_BARRIER || step->kind == STEP_OPAQUE;
        body.may_stop_block |= may_stop;
        body.may_stop_warp |= step->kind == STEP_WARP_BARRIER;
        body.test_may_stop |= (may_stop || step->kind == STEP_WARP_BARRIER) && is_in_test(step, loop);
        body.polls |= step->kind == STEP_ATOMIC || (step->kind == STEP_LOAD && step->is_volatile);
        body.accesses |= step_is_shared_access(step);
        body.moves_address |= step_is_shared_access(step) && loop_affects(loop, step->address);
    }
    return body;
}

static void pass_unseen_trips(Replay *replay, const Body *body)
{
    if (body->may_stop_block)
        shadow_block_barrier(&replay->shadow);
    else if (body->may_stop_warp)
        shadow_warp_barrier(&replay->shadow, replay->world->all);
}

static bool has_needed_variable(const World *world, const Loop *loop)
{
    vec_each (variable, &loop->variables)
        if (world_is_needed(world, *variable))
            return true;
    return false;
}

// The trip that follows `trip` in the replay, or 0 to break off.
static int64_t trip_after(Replay *replay, const Loop *loop, const Body *body, int64_t trip, unsigned doubt)
{
    World *world = replay->world;
    bool stops = body->may_stop_block || body->may_stop_warp;
    // A made-up bound may carry an index on into the next row or array: soonest where the threads
    // share the loop out and so take long strides.
    bool may_overrun =
        doubt && !stops && body->moves_address && (trip || (sym_varies(loop->condition) & VARIES_THREAD));
    if (may_overrun || world->work > MOST_WORK || (trip && world->work > HURRIED_WORK))
        return 0;
    if (trip + 1 != FIRST_TRIPS)
        return trip + 1 != MOST_TRIPS || loop->trips ? trip + 1 : 0;
    Numbers trips = loop->trips ? world_evaluate(world, loop->trips) : NOWHERE;
    if (trips.doubt & (FROM_NOWHERE | FROM_DATA))
        return doubt || loop->trips ? 0 : trip + 1;
    return number_at(trips, 0) > FIRST_TRIPS + LAST_TRIPS ? number_at(trips, 0) - LAST_TRIPS : trip + 1;
}

static void replay_steps(Replay *replay, const Step *step, const Step *end, Presence presence);

// Returns whether the loop ran to its end.
static bool replay_trips(Replay *replay, const Step *begin, const Body *body, Presence presence, Trip *state)
{
    World *world = replay->world;
    const Loop *loop = begin->loop;
    int64_t trip = 0;
    for (size_t count = 0; count < MOST_TRIPS; count++) {
        state->began_at = replay->shadow.clock;
        replay_steps(replay, begin + 1, body->end, presence);
        Presence staying = presence_under(replay, body->end->guards, presence);
        unsigned doubt = 0;
        presence.lanes = world_next_trip(world, loop, staying.lanes, &doubt);
        presence.doubt |= staying.doubt | doubt;
        presence.absence_doubt |= staying.absence_doubt;
        if (presence.doubt & FROM_NOWHERE)
            return false;
        if (!lanes_any(presence.lanes))
            return true;
        int64_t next = trip_after(replay, loop, body, trip, doubt);
        if (!next)
            return false;
        if (next > trip + 1) {
            pass_unseen_trips(replay, body);
            world_skip_to_trip(world, loop, next);
        }
        trip = next;
    }
    return false;
}

static const Step *replay_loop(Replay *replay, const Step *begin, const Step *limit, Presence presence)
{
    World *world = replay->world;
    const Loop *loop = begin->loop;
    Body body = survey(begin, limit);
    if (body.end == limit || !loop->condition) {
        shadow_block_barrier(&replay->shadow);
        return limit - 1;
    }
    world_enter_loop(world, loop);
    bool finished = false;
    bool waits_on_memory = sym_is_constant(loop->condition) ||
                           (world_evaluate(world, loop->condition).doubt & (FROM_NOWHERE | FROM_SHARED));
    if (body.polls && !body.may_stop_block && !loop->counter && waits_on_memory) {
        replay->orders_itself = true;
    } else if (body.accesses || body.may_stop_block || body.may_stop_warp ||
               has_needed_variable(world, loop)) {
        Trip trip = {loop, .loop_began_at = replay->shadow.clock, .outer = replay->trip};
        replay->trip = &trip;
        finished = replay_trips(replay, begin, &body, presence, &trip);
        replay->trip = trip.outer;
    }
    if (!finished)
        world_forget_loop(world, loop);
    if (!finished || body.test_may_stop)
        pass_unseen_trips(replay, &body);
    return body.end;
}

static void replay_steps(Replay *replay, const Step *step, const Step *end, Presence presence)
{
    for (; step != end && replay->world->work <= MOST_WORK; step++) {
        if (step->kind == STEP_LOOP_BEGIN)
            step = replay_loop(replay, step, end, presence);
        else if (step->kind == STEP_BLOCK_BARRIER || step->kind == STEP_WARP_BARRIER ||
                 step->kind == STEP_OPAQUE)
            replay_barrier(replay, step, presence);
        else if (step_is_shared_access(step))
            replay_access(replay, step, presence);
    }
}

static void note_needs(World *world)
{
    vec_each (step, &world->run->steps) {
        bool is_access = step_is_shared_access(step);
        if (!is_access && (step->kind <= STEP_ATOMIC || step->kind >= STEP_LOOP_BEGIN))
            continue;
        world_needs(world, is_access ? step->address : NULL);
        for (const Guard *guard = step->guards; guard; guard = guard->outer)
            world_needs(world, guard->condition);
        for (const Loop *loop = step->loop; loop; loop = loop->outer)
            world_needs(world, loop->condition);
    }
}

// A kernel that has a block barrier expects several warps.
static bool warps_are_guessed(const World *world)
{
    bool has_barrier = false;
    vec_each (step, &world->run->steps)
        has_barrier |= step->kind == STEP_BLOCK_BARRIER;
    return world->shape_is_guessed &&
           (!has_barrier || (world->block[1] > 1 && !sym_is_constant(world->run->block[0])));
}

// What is left of a replay once its world is gone.
typedef struct {
    Races races;
    bool is_plausible;
} Outcome;

static Outcome replay_kernel(Arena *arena, Symbols *symbols, const Event *launch, Choices choices)
{
    Arena scratch = {0};
    World *world = world_new(&scratch, symbols, launch, choices);
    Outcome outcome = {0};
    if (world) {
        const KernelRun *run = launch->run;
        Replay replay = {arena, world, {world, warps_are_guessed(world)}};
        note_needs(world);
        replay_steps(&replay, run->steps.items, run->steps.items + run->steps.count, (Presence){world->all});
        outcome = (Outcome){replay.races, !world->shape_is_guessed || !replay.shadow.overflows};
    }
    arena_free(&scratch);
    return outcome;
}

// A race counts if it also shows with other sizes, other data and, where the block's size is not
// known, another block.
static Races confirmed_races(Arena *arena, Symbols *symbols, const Event *launch, Choices choices)
{
    Outcome first = replay_kernel(arena, symbols, launch, choices);
    while (!first.is_plausible && ++choices.shape < SHAPE_COUNT)
        first = replay_kernel(arena, symbols, launch, choices);
    Races races = {0};
    if (!first.is_plausible || !first.races.count)
        return races;
    choices.shape = choices.shape > TWO_WARP_SHAPE ? choices.shape : TWO_WARP_SHAPE;
    choices.seed++;
    Outcome second = replay_kernel(arena, symbols, launch, choices);
    vec_each (race, &first.races)
        if (race_on(&second.races, race->object))
            vec_push(arena, &races, *race);
    return races;
}

Races find_races(Arena *arena, Symbols *symbols, const Event *launch)
{
    bool writes_shared = false;
    bool has_choices = false;
    vec_each (step, &launch->run->steps) {
        if (!step_is_shared_access(step))
            continue;
        writes_shared |= step->kind != STEP_LOAD;
        has_choices |= step->guards != NULL;
    }
    // Guards do not say which threads arrive at a label.
    if (!writes_shared || launch->run->has_goto)
        return (Races){0};
    Races races = confirmed_races(arena, symbols, launch, (Choices){0});
    return races.count || !has_choices
               ? races
               : confirmed_races(arena, symbols, launch, (Choices){.is_inland = true});
}
