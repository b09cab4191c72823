// Choosing a world's block, and the unknowns that have to fit it.
#include "analysis/races/world.h"

#include <inttypes.h>

enum {
    LARGEST_BLOCK = 1024,
    INLAND_BLOCK = 2,
};

static const int64_t ROWS[SHAPE_COUNT] = {256, 128, 64, 32};
static const int64_t TILES[SHAPE_COUNT][2] = {{32, 8}, {16, 16}, {8, 8}, {4, 4}};

// Gives the value to a sym of the form `k * atom + c`. With `insist`, the atom may be of any kind.
static bool solve(World *world, const Sym *sym, int64_t wanted, bool insist)
{
    int64_t rest;
    if (sym->count != 1 || sym->terms[0].count != 1 || __builtin_sub_overflow(wanted, sym->constant, &rest) ||
        rest == INT64_MIN)
        return false;
    const Atom *atom = sym->terms[0].factors[0];
    int64_t value = rest / sym->terms[0].coefficient;
    int64_t dividend;
    if (atom->kind == ATOM_DIVIDE && sym_is_constant(atom->b) &&
        !__builtin_mul_overflow(value, atom->b->constant, &dividend) &&
        solve(world, atom->a, dividend, false))
        return true;
    if ((!insist && (!atom_is_open(atom) || world_has_value(world, atom))) || value < atom->range.low ||
        value > atom->range.high)
        return false;
    world_bind(world, atom, (Numbers){.common = value});
    world->era++;
    return true;
}

void world_oblige(World *world, const Sym *condition)
{
    const Atom *equality = sym_atom_of_kind(condition, ATOM_ZERO);
    if (!equality || !solve(world, equality->a, 0, false))
        return;
    // It was still made up.
    const Atom *atom = equality->a->terms[0].factors[0];
    if (atom_is_open(atom))
        world_bind(world, atom, (Numbers){FROM_SIZES, .common = world_evaluate(world, atom->sym).common});
}

static bool indexes_rows_by_y(const KernelRun *run)
{
    vec_each (step, &run->steps) {
        for (size_t i = 0; step->address && i < step->address->count; i++) {
            const Term *term = &step->address->terms[i];
            if (term->count == 1 && term->factors[0]->kind == ATOM_INDEX &&
                term->factors[0]->number == VARIES_THREAD_Y)
                return true;
        }
    }
    return false;
}

// A kernel that reads all three indices may do so only to compute a rank.
static int64_t guess_extent(const World *world, int axis)
{
    const KernelRun *run = world->run;
    bool is_tile = (run->reads & VARIES_THREAD_Y) && !sym_is(run->block[1], 1) &&
                   (!(run->reads & VARIES_THREAD_Z) || sym_is(run->block[2], 1) || indexes_rows_by_y(run));
    if (axis == 2 || (axis == 1 && !is_tile))
        return 1;
    int64_t extent = is_tile ? TILES[world->choices.shape][axis] : ROWS[world->choices.shape];
    while (axis && extent > 1 && extent * world->block[0] > LARGEST_BLOCK)
        extent /= 2;
    return extent;
}

static bool fits(Numbers extent, int64_t least)
{
    return !(extent.doubt & FROM_NOWHERE) && extent.common >= least && extent.common <= LARGEST_BLOCK;
}

// Under `case 128:` of a switch on the block's size, there is nothing to guess.
static bool is_settled_by_host(World *world, const Sym *size, const Guard *guards)
{
    for (; guards; guards = guards->outer) {
        const Atom *equality = sym_atom_of_kind(guards->condition, ATOM_ZERO);
        const Sym *value = equality ? sym_subtract(world->symbols, size, equality->a) : NULL;
        if (sym_is_constant(value))
            return solve(world, size, value->constant, true);
    }
    return false;
}

static bool choose_block(World *world, const Guard *guards)
{
    int64_t threads = 1;
    for (int axis = 0; axis < 3; axis++) {
        const Sym *size = world->run->block[axis];
        if (!sym_is_constant(size) && !is_settled_by_host(world, size, guards)) {
            world->shape_is_guessed = true;
            int64_t guess = guess_extent(world, axis);
            if (!solve(world, size, guess, false) && !fits(world_evaluate(world, size), axis ? 1 : 4))
                solve(world, size, guess, true);
        }
        Numbers extent = world_evaluate(world, size);
        if (!fits(extent, 1))
            return false;
        world->block[axis] = extent.common;
        threads *= extent.common;
    }
    return threads > 1 && threads <= LARGEST_BLOCK;
}

// The first three warps, the middle one and the last: what a neighbour, a tree or a mirror needs.
static void choose_threads(World *world)
{
    int64_t count = world->block[0] * world->block[1] * world->block[2];
    int64_t warps = (count + WARP_LANES - 1) / WARP_LANES;
    int64_t chosen[MOST_WARPS] = {0, 1, 2, warps > MOST_WARPS ? warps / 2 : 3,
                                  warps > MOST_WARPS ? warps - 1 : 4};
    for (size_t lane = 0; lane < MOST_LANES; lane++) {
        int64_t rank = chosen[lane / WARP_LANES] * WARP_LANES + (int64_t)(lane % WARP_LANES);
        if (rank >= count)
            return;
        for (int axis = 0; axis < 3; axis++) {
            world->thread[axis][lane] = rank % world->block[axis];
            rank /= world->block[axis];
        }
        lanes_add(&world->all, world->lane_count++);
    }
}

static void note_inputs(World *world, Value value)
{
    for (size_t i = 0; value.sym && i < value.sym->count; i++) {
        for (size_t j = 0; j < value.sym->terms[i].count; j++) {
            const Atom *atom = value.sym->terms[i].factors[j];
            if (!map_add(world->arena, &world->inputs, (const void *)&atom, sizeof(const Atom *)))
                continue;
            note_inputs(world, value_of(atom->a));
            if (atom->kind == ATOM_LOOP)
                continue;
            note_inputs(world, value_of(atom->b));
            note_inputs(world, value_of(atom->c));
        }
    }
    for (size_t i = 0; value.parts && i < value.parts->count; i++)
        note_inputs(world, value.parts->items[i].value);
}

bool world_is_passed(const World *world, const Atom *atom)
{
    return map_get(&world->inputs, (const void *)&atom, sizeof(const Atom *)).number;
}

bool world_is_input(const World *world, const Atom *atom)
{
    if (world_is_passed(world, atom))
        return true;
    if (atom->kind == ATOM_PART)
        return world_is_input(world, sym_atom(atom->a));
    // With no launch, a parameter holds an unknown that bears its name.
    Callee kernel = world->run->kernel;
    for (size_t i = 0; !world->run->is_launched && atom->name && i < kernel.function->parameter_count; i++) {
        const Variable *parameter =
            &kernel.unit->variables.items[unit_parameter(kernel.unit, kernel.function, i)];
        if (atom->name == unit_string(kernel.unit, parameter->name))
            return true;
    }
    return false;
}

World *world_new(Arena *arena, Symbols *symbols, const Event *launch, Choices choices)
{
    const KernelRun *run = launch->run;
    World *world = arena_new(arena, World, arena, symbols, run, choices, .era = 1);
    for (size_t i = 0; i < run->arguments.count; i++)
        note_inputs(world, run->arguments.items[i].value);
    for (int axis = 0; axis < 3; axis++)
        note_inputs(world, value_of(run->grid[axis]));
    if (!choose_block(world, launch->guards))
        return NULL;
    choose_threads(world);
    for (int axis = 0; choices.is_inland && axis < 3; axis++)
        if (world_evaluate(world, run->grid[axis]).common > INLAND_BLOCK)
            world_move_to_block(world, axis, INLAND_BLOCK);

    vec_each (step, &run->steps)
        if (step->kind == STEP_LOOP_BEGIN)
            world_forget_loop(world, step->loop);
    return world;
}

Thread world_thread(const World *world, size_t lane, Arena *arena)
{
    int64_t x = world->thread[0][lane];
    int64_t y = world->thread[1][lane];
    int64_t z = world->thread[2][lane];
    Thread thread = {.warp = lane / WARP_LANES};
    if (world->block[2] > 1)
        thread.name = text_format(arena, "(%" PRId64 ", %" PRId64 ", %" PRId64 ")", x, y, z);
    else if (world->block[1] > 1)
        thread.name = text_format(arena, "(%" PRId64 ", %" PRId64 ")", x, y);
    else
        thread.name = text_format(arena, "%" PRId64, x);
    return thread;
}

void world_move_to_block(World *world, int axis, int64_t index)
{
    world->block_index[axis] = index;
    world->era++;
}

void world_needs(World *world, const Sym *sym)
{
    for (size_t i = 0; sym && i < sym->count; i++) {
        for (size_t j = 0; j < sym->terms[i].count; j++) {
            const Atom *atom = sym->terms[i].factors[j];
            if (!(atom->varies & VARIES_LOOP) ||
                !map_add(world->arena, &world->needed, (const void *)&atom, sizeof(const Atom *)))
                continue;
            world_needs(world, atom->a);
            world_needs(world, atom->b);
            world_needs(world, atom->c);
        }
    }
}

bool world_is_needed(const World *world, const Atom *atom)
{
    return map_get(&world->needed, (const void *)&atom, sizeof(const Atom *)).number;
}
