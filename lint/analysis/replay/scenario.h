// One launch with all that is open about it chosen: its sizes, its grid and the shape of its blocks.
#pragma once

#include "analysis/replay/table.h"
#include "analysis/trace.h"
#include "ir/program.h"

// The value of an unknown of the host.
typedef struct {
    const Atom *atom;
    int64_t value;
} Choice;

typedef VEC(Choice) Choices;

typedef enum {
    SIZES_ROUND,    // some thousands, multiples of 1,024, and all different
    SIZES_REVERSED, // the same in the opposite order of size
    SIZES_RAGGED,   // one more than a round size
    SIZES_EQUAL,    // all are `Plan.size`
    SIZES_TAPERED,  // the first `Plan.size` are round, and the rest as small as a radius
} Sizes;

// How to choose. A zeroed plan gives round sizes and the likeliest block.
typedef struct {
    Sizes sizes;
    int64_t size;
    int shape;                // which guess at a block that the launch leaves open, below SHAPE_GUESSES
    unsigned seed;            // of the data in memory, and of flags
    size_t small_argument;    // which of the kernel's is SMALL_SIZE whatever the others are, counting from 1
    bool has_small_tables;    // what all threads read from one place is an index into something short, and no
                              // size
    bool takes_rare_branches; // those with shared memory that the made-up data would keep every thread from
} Plan;

enum {
    SHAPE_GUESSES = 5,
    SMALL_SIZE = 2,
    REGION_BITS = 44, // each variable and buffer has so many bits of addresses to itself
};

typedef struct Scenario {
    Arena *arena;
    const Trace *trace;
    const KernelRun *run;
    const Guard *guards; // the host's
    unsigned holds;      // what the kernel does, as in survey.h
    Plan plan;
    int64_t grid[3];
    int64_t block[3];
    unsigned grid_doubt[3];
    bool is_shape_guessed;
    bool is_grid_guessed;
    bool is_block_inadmissible; // it rests on a choice that the host or the device would refuse
    bool has_flags;             // the seed decided something
    bool has_made_up_sizes;     // in memory
    Choices choices;            // in the order in which they were needed
    size_t input_count;         // sizes that were made up, with an atom or without
    size_t era;                 // grows whenever a choice is changed
    size_t work;
    Table values;    // of atoms
    Table inputs;    // of those with no atom
    Table addresses; // of buffers and variables
    Table fields;    // the names of those whose offset is made up, by their numbers
} Scenario;

// `event` is an EVENT_KERNEL. Returns NULL if the launch has a block that cannot run.
Scenario *scenario_new(Arena *arena, const Trace *trace, const Event *event, Plan plan);

// The value of one of the host's numbers, whose Doubt bits are added to `doubt`. What is still open is
// chosen.
int64_t scenario_value(Scenario *scenario, const Sym *sym, unsigned *doubt);

// "5", or "(5, 2)" where `extent` has more than one row.
const char *position_text(Arena *arena, const int64_t extent[3], int64_t rank);

// For the executor. A key is any nonzero word that stands for the thing.
int64_t scenario_address(Scenario *scenario, uint64_t key);
int64_t scenario_input(Scenario *scenario, uint64_t key, bool is_flag);
int64_t scenario_constant(Scenario *scenario, const Type *type);
int64_t scenario_unit(const Scenario *scenario); // a size of the plan's kind, but smaller
void scenario_treat_as_flag(Scenario *scenario, const Sym *sym);

// host_values.c, for scenario.c. An atom is open if nothing that the walk saw determines it.
bool atom_is_open(const Atom *atom);
void scenario_choose(Scenario *scenario, const Atom *atom, int64_t value, unsigned doubt);
