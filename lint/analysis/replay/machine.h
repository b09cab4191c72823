// What the parts of the executor share. Threads run in lockstep: a branch is executed first for those that
// take it and then for the others, and `Machine.active` says who takes part.
#pragma once

#include "analysis/replay/calculator.h"
#include "analysis/replay/replay.h"
#include "analysis/replay/survey.h"

// A value as all threads have it. What comes from memory is computed only if an address or a condition
// needs it, so a kernel's real arithmetic costs next to nothing.
typedef enum {
    DATUM_NUMBERS,
    DATUM_DEFERRED,
    DATUM_RECORD,
    DATUM_HANDLE, // a library's object, of which `numbers` is all that its model keeps; or a function
} DatumKind;

typedef struct Datum {
    Numbers numbers;
    union {
        struct Deferred *deferred;
        const struct Cells *cells;
        const Callee *function;
    };
    uint8_t kind;    // DatumKind
    uint8_t format;  // Format
    uint32_t stride; // a pointer's element size, for templates in which expressions have no type
} Datum;

typedef struct {
    int64_t offset;
    int64_t size;
    Datum value;
} Cell;

// In order, and without overlaps.
typedef struct Cells {
    Cell *items;
    size_t count;
    size_t capacity;
} Cells;

typedef struct Contents {
    Cells cells;           // a thread's own variable
    const Threads *owners; // those that declared it
    unsigned owners_doubt;
    VEC(const Action *) stores; // common memory
    size_t indexed;             // how many of them are in `writes`
    Table writes;               // word -> Write
    size_t blurred;             // where in the log it was last written at addresses that are not known
} Contents;

// The variables that a loop's trip changed, as they were before it.
typedef struct Journal {
    VEC(Region *) regions;
    Table before; // Region -> Cells
    struct Journal *outer;
} Journal;

typedef struct {
    StringId label;
    const Threads *threads;
} PendingJump;

typedef struct {
    Activation *activation;
    const Unit *unit;
    const Node *statement;
    Datum self;
    Datum result;
    const Threads *returned;
    const Threads *broken;
    const Threads *continued;
    VEC(PendingJump) jumps;
} Routine;

typedef struct Machine {
    Arena *arena;
    Calculator *calculator;
    Replay *replay;
    Scenario *scenario;
    Surveys *surveys;
    Routine *routine;
    const Threads *active;
    const Threads *alive;
    unsigned doubt;     // of the conditions that lead here
    unsigned confirmed; // doubts that the last barrier lifted from the conditions around it
    const Trip *trip;
    Journal *journal;
    Numbers rank;
    Numbers thread_index[3];
    Table regions;        // by what they stand for
    Table addresses;      // by the top bits of their address
    Table lambda_objects; // the `this` of each lambda
    Table noted;          // nodes that have a gap, or are in Replay.reached or Replay.unreached
    Table stored_parts;   // the Numbers that were read from a store, by its index and the bytes
    VEC(Region *) shared;
    size_t local_count;
    size_t waits;      // how many actions so far have made threads wait
    size_t warp_waits; // apart from those
    int forcing_depth;
    bool has_read_geometry;
    bool has_strays; // some shuffle read a lane that took no part
    bool is_probing; // a loop's condition is being tried, and nothing is logged
} Machine;

enum {
    WORK_OF_REPLAY = 600000,
};

// machine.c
Place place_of(const Machine *m, const Node *node);
Action *log_action(Machine *m, const Node *node, Action action);
void log_barrier(Machine *m, const Node *node, Meeting meeting, int64_t id, int64_t count);
void stop_short(Machine *m, const Node *node, const char *format, ...) PRINTF_LIKE(3, 4);

// Code that is not understood runs here. It may wait and touch shared memory, unless all that it can be is
// known not to. The reason is told if the kernel has anything to order.
void log_unknown_code(Machine *m, const Node *node, const char *reason);

// types.c
Format format_of(const Type *type);
int64_t size_of_type(const Unit *unit, const Type *type); // made up where it is not known
int64_t offset_of_member(const Machine *m, const Node *member, unsigned *doubt);
Format format_for_both(Format a, Format b); // by the usual arithmetic conversions

static inline const Type *type_at(const Machine *m, const Node *node)
{
    return unit_type(m->routine->unit, node->type);
}

// datum.c
static inline Datum datum_of(Numbers numbers, Format format)
{
    return (Datum){numbers, .format = format};
}

static inline Datum datum_integer(int64_t value)
{
    return datum_of(numbers_of(value), FORMAT_I32);
}

// Some value that is the same for all threads, and that nothing may be concluded from.
static inline Datum datum_stand_in(unsigned doubt, Format format)
{
    return datum_of((Numbers){.doubt = doubt}, format);
}

Datum datum_load(Machine *m, Action *load, Format format);
Datum datum_calculate(Machine *m, int operation, Format format, Datum a, Datum b);
Datum datum_convert(Machine *m, Datum datum, Format format);
Datum datum_select(Machine *m, const Threads *chosen, Datum for_chosen, Datum for_others);

// Each thread gets what the thread `sources` has. `strays` read from one that takes no part.
Datum datum_shuffle(Machine *m, Datum datum, Numbers sources, const Action *shuffle, const Threads *strays);

// `size` bytes of a value of `whole_size` bytes, from `offset` on.
Datum datum_part(Machine *m, Datum whole, int64_t whole_size, int64_t offset, int64_t size, Format format);

// Notes that the active threads do something with the value.
void datum_use(Machine *m, Datum datum);
Numbers datum_force(Machine *m, Datum datum);
void datum_note_strays(Machine *m, const Action *store);

// regions.c
Region *variable_region(Machine *m, const Unit *unit, VariableId id);
Region *temporary_region(Machine *m, const void *key, int64_t size);
Region *common_region(Machine *m, uint64_t key, Region model);
Region *elsewhere_region(Machine *m); // what is written through a pointer that was made from a number
Region *region_at(const Machine *m, int64_t address); // NULL if there is none near it
Datum region_pointer(const Region *region);

// The pointer for one of PTX's 32-bit addresses of shared memory.
Datum pointer_into_shared(Machine *m, Datum address);

// locals.c
void local_declare(Machine *m, Region *region);
Datum local_load(Machine *m, const Region *region, int64_t offset, int64_t size, Format format);
void local_store(Machine *m, Region *region, int64_t offset, int64_t size, Datum value);
Datum cells_part(Machine *m, const Cells *cells, int64_t offset, int64_t size, Format format);

// access.c. `model` has the size, and whatever else sets the access apart.
Datum memory_read(Machine *m, const Node *node, Datum pointer, Action model, Format format);
void memory_write(Machine *m, const Node *node, Datum pointer, Action model, Datum value);

// contents.c
// What the load finds `offset` bytes into what it reads.
Numbers contents_read(Machine *m, const Action *load, int64_t offset, int64_t size, Format format);

// expressions.c
Datum compute(Machine *m, const Node *node);
Datum compute_address(Machine *m, const Node *node);
Datum compute_target(Machine *m, const Node *node); // the address of what is assigned to
Datum compute_geometry(Machine *m, Geometry geometry, size_t axis);
void initialise_at(Machine *m, Datum pointer, const Type *type, const Node *initialiser);

// operators.c
Datum compute_operator(Machine *m, const Node *node, Operator op, Datum left, Datum right);

// branches.c
typedef struct {
    const Threads *passing;
    unsigned doubt;
} Verdict;

// Which of the active threads find the condition true. One that cannot be computed gives `presumed`.
Verdict test_condition(Machine *m, const Node *condition, bool presumed);
Datum run_branch(Machine *m, const Node *node); // an IF or a CONDITIONAL
// For code that is entered, or not, under a condition with that doubt. Returns whether that matters.
bool note_reach(Machine *m, const Node *code, unsigned doubt, bool is_reached);
void log_split(Machine *m, const Node *node, const Threads *before, Verdict verdict);

// statements.c
void run_statement(Machine *m, const Node *node);
void leave_kernel(Machine *m);
void fail_assertion(Machine *m);

// loops.c
void run_loop(Machine *m, const Node *node);

// calls.c
typedef struct {
    const Node *node;
    Callee callee;
    const Datum *arguments; // a method's first is its object's address
    const Node **written;   // the node of each, or NULL
    size_t count;
    int64_t detail; // of the built-in's row
} Invocation;

Datum run_call(Machine *m, const Node *node, const Datum *constructed);
Datum run_function(Machine *m, const Invocation *call);
Datum run_unknown(Machine *m, const Invocation *call);
Datum function_value(Machine *m, const Node *node); // of a FUNCTION or a LAMBDA

// arguments.c
void bind_kernel_arguments(Machine *m);
void bind_unknown_arguments(Machine *m); // of a device function: each thread may have its own
