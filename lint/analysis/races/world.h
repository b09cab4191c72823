// One concrete way in which a block of a kernel could run. A world gives a plausible number to
// every size that the program leaves open and makes up the data, so that a symbolic value becomes
// a number for each thread. Each result says how much of it was made up.
#pragma once

#include "analysis/races/lanes.h"
#include "analysis/trace.h"

typedef enum {
    FROM_SIZES = 1 << 0,   // made up, but the same for the whole block
    FROM_DATA = 1 << 1,    // made up for each thread
    FROM_SHARED = 1 << 2,  // read from shared memory, so it may be different the next time
    FROM_NOWHERE = 1 << 3, // it cannot be computed, and the numbers mean nothing
} Doubt;

typedef struct {
    unsigned doubt;
    bool differs;    // between lanes
    int64_t common;  // if it does not
    int64_t *values; // if it does
} Numbers;

#define NOWHERE ((Numbers){.doubt = FROM_NOWHERE})

enum {
    SHAPE_COUNT = 4,
    TWO_WARP_SHAPE = 2,
};

typedef struct {
    size_t shape;       // which guess at a block size that is not known; 0 is the largest
    uint64_t seed;      // for sizes and data
    int64_t size;       // of everything unknown; 0 for large round numbers that differ from each other
    bool has_wide_data; // of any size and sign, rather than fit to be an index
    bool is_inland;     // a block away from the grid's edge, whose shared flags and counters read 0
} Choices;

typedef struct {
    Arena *arena;
    Symbols *symbols;
    const KernelRun *run;
    Choices choices;
    int64_t block[3];
    int64_t block_index[3];
    bool shape_is_guessed;
    size_t lane_count;
    int64_t thread[3][MOST_LANES];
    Lanes all;
    Map known;    // by Sym
    size_t era;   // what was computed in an earlier one is out of date
    size_t trip;  // the same, for what varies with a loop
    size_t work;  // values computed so far
    size_t depth; // of the computation under way
    Map inputs;   // the atoms of the launch's arguments and grid
    Map needed;   // the atoms that were passed to world_needs, by address
} World;

// A thread as messages name it: "7", or "(7, 2)" in a block of several dimensions.
typedef struct {
    const char *name;
    size_t warp;
} Thread;

// world.c. NULL if these choices give no valid block.
World *world_new(Arena *arena, Symbols *symbols, const Event *launch, Choices choices);
Thread world_thread(const World *world, size_t lane, Arena *arena);
void world_move_to_block(World *world, int axis, int64_t index);

// Whether the atom is part of an argument of the launch, or of its grid.
bool world_is_passed(const World *world, const Atom *atom);

// Whether the open atom comes from outside the kernel.
bool world_is_input(const World *world, const Atom *atom);

// Makes `a == b` true, if that only takes choosing an unknown that is still open.
void world_oblige(World *world, const Sym *condition);

// Notes that the value will be asked for. Loops keep up only the variables that are needed.
void world_needs(World *world, const Sym *sym);
bool world_is_needed(const World *world, const Atom *atom);

// evaluate.c. The numbers last until a loop variable or the block changes.
Numbers world_evaluate(World *world, const Sym *sym);
void world_bind(World *world, const Atom *atom, Numbers numbers);
bool world_has_value(const World *world, const Atom *atom);
const Object *world_object_at(const World *world, int64_t address, int64_t *offset);

// Also true if which array it is depends on a condition or a trip.
bool points_to_shared(const Sym *address);

// The lanes for which the condition holds: all, if it cannot be computed. Adds to `doubt`.
Lanes world_test(World *world, const Sym *condition, unsigned *doubt);

// made_up.c. An open atom is an argument, or some other unknown that nothing else decides.
bool atom_is_open(const Atom *atom);

// trips.c: setting a loop's variables.
void world_enter_loop(World *world, const Loop *loop);
void world_forget_loop(World *world, const Loop *loop);
void world_skip_to_trip(World *world, const Loop *loop, int64_t trip);
void world_advance_loop(World *world, const Loop *loop); // for every lane, whatever the condition

// Returns the lanes, of those running, that make another trip. The others keep the values of their
// last one, which is what the code after the loop is written in.
Lanes world_next_trip(World *world, const Loop *loop, Lanes running, unsigned *doubt);

static inline int64_t number_at(Numbers numbers, size_t lane)
{
    return numbers.differs ? numbers.values[lane] : numbers.common;
}

static inline uint64_t scramble(uint64_t a, uint64_t b)
{
    uint64_t mixed = (a + 1) * UINT64_C(0x9e3779b97f4a7c15) + b;
    mixed = (mixed ^ (mixed >> 31)) * UINT64_C(0xd6e8feb86659fd93);
    return mixed ^ (mixed >> 29);
}
