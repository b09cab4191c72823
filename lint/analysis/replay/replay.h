// The witness search. A kernel's IR is executed for all the threads of one block at once, with C's own
// arithmetic, and leaves a log of what each thread accessed and waited for. What the program leaves open
// is chosen: a scenario picks the sizes and the block's shape within what the host has checked, and memory
// holds made-up data. Every number carries the doubts that say which of those choices it rests on, so a
// reader of the log can tell what always happens from what happens for some input.
#pragma once

#include "analysis/replay/numbers.h"
#include "analysis/replay/scenario.h"

typedef enum {
    SPACE_LOCAL,
    SPACE_SHARED,
    SPACE_GLOBAL,    // constant memory too
    SPACE_PARAMETER, // what a kernel's arguments hold that the host's walk does not know
} Space;

// A variable or a buffer.
typedef struct Region {
    Space space;
    const char *name;     // may be NULL
    const Object *object; // the host's buffer, if a launch passed it
    Global variable;      // if it is one
    int64_t size;         // in bytes; 0 when unknown
    int64_t address;      // of its first byte; the same in every block of a scenario
    bool is_dynamic;      // `extern __shared__`
    bool is_written;
    bool has_unseen_writes; // by skipped trips, unknown code, or at addresses that are not known
    struct Contents *contents;
} Region;

typedef enum {
    ACTION_LOAD, // a thread's own variables show only where it leaves them
    ACTION_STORE,
    ACTION_ATOMIC,
    ACTION_SPLIT,         // `threads` take a branch or another trip, and `others` do not
    ACTION_BARRIER,       // see Meeting
    ACTION_WARP_BARRIER,  // `offset` is each thread's mask
    ACTION_WARP_EXCHANGE, // a shuffle or vote, which orders no memory; `offset` is each thread's mask
    ACTION_FENCE,         // for the whole device
    ACTION_COMMIT,        // closes a group of asynchronous copies
    ACTION_AWAIT,         // waits until at most `size` groups are pending, or see AWAIT_ALL
    ACTION_PHASE,         // a step of the mbarrier at the address `offset`; see PhaseStep
    ACTION_MAY_WAIT,      // whatever came before may be over
    ACTION_SKIP,          // trips of a loop that waits were left out here; `detail` if only its warps wait
} ActionKind;

// Who meets at a barrier.
typedef enum {
    MEETING_BLOCK,     // the whole block, at this very call
    MEETING_UNALIGNED, // `size` threads, or all if that is 0, at any barrier whose id is `offset`
    MEETING_ARRIVAL,   // the same, but these threads go on at once
    MEETING_TILES,     // each run of `size` threads by itself
    MEETING_CLUSTER,
    MEETING_GRID,
} Meeting;

typedef enum {
    PHASE_INITIALISE, // for `size` arrivals
    PHASE_ARRIVE,     // `size` times for each thread
    PHASE_WAIT,       // for the phase of the last arrival
    PHASE_WAIT_PARITY,
} PhaseStep;

enum {
    AWAIT_ALL = -1, // copies that are in no group yet too
    AWAIT_OLDEST = -2,
};

// What completes an access.
typedef enum {
    COMPLETION_AT_ONCE,
    COMPLETION_GROUP,      // an ACTION_AWAIT after an ACTION_COMMIT
    COMPLETION_BULK_GROUP, // the same, counted apart
    COMPLETION_PHASE,      // a wait on the mbarrier at `mbarrier`
} Completion;

typedef struct Trip {
    Place loop;
    size_t number;
    const struct Trip *outer;
} Trip;

// One instruction, for all the threads that execute it together.
typedef struct Action {
    ActionKind kind;
    uint32_t index; // in the log
    Place place;
    const Trip *trip; // of the innermost loop, or NULL
    const Threads *threads;
    const Threads *others; // at a barrier or a warp's operation: those that have not returned from the kernel
    const Threads *users;  // of a load: those that go on to use the value; NULL for none
    unsigned path_doubt;   // of the conditions that lead here
    Region *region;
    Numbers offset; // in bytes
    int64_t size;
    int64_t mbarrier;
    uint8_t detail; // a Meeting, a PhaseStep or a Completion
    bool is_volatile;
    bool accumulates; // an atomic that adds
    bool counts;      // a plain store that adds a constant
    bool is_modelled; // it stands for what a library does, whose real pattern of accesses may differ
    const struct Datum *stored;
    const struct Datum *operand; // what an atomic combines with the old value
} Action;

// A thread keeps a value that a shuffle took from a lane that took no part.
typedef struct {
    const Action *shuffle;
    const Action *store;
    int reader;
    int source;
} StrayValue;

typedef struct {
    Scenario *scenario;
    int64_t block[3]; // its index
    int thread_count;
    VEC(Action *) actions; // each thread's are in its program order
    VEC(Region *) regions; // all but the threads' own
    VEC(StrayValue) stray_values;
    Gaps gaps; // where it stopped short; the caller decides whom to tell
    VEC(Place)
    unreached; // branches and loops with a barrier or shared memory that the choices kept all threads from
    VEC(const Node *) reached; // and those that some thread entered
    bool is_rejected;          // an assertion failed, so the program does not admit the scenario
    bool always_traps;         // whatever the input, as an instance for another architecture does
    bool is_cut_short;
    bool splits_block_unevenly; // the kernel divides blockDim by a constant, and threads are left over
    bool has_single_trip;       // the choices ended a loop with a barrier after one trip
    bool repeats_barrier;       // or gave one a second
    size_t work;                // about a unit for each node executed
    struct Machine *machine;
} Replay;

// Long loops are run for their first and last trips. All that the result points to is in `arena`, which
// is best freed soon: see place_copy.
Replay *replay_block(Arena *arena, Scenario *scenario, const int64_t block[3]);

// One thread's part in a store.
typedef struct Write {
    const Action *store;
    int thread;
    const struct Write *earlier; // of the same word
} Write;

// The writes to the word that holds the byte, latest first.
const Write *contents_writes(struct Machine *m, Region *region, int64_t offset);
// The last one that covers the byte before the load, or NULL.
const Write *write_before(struct Machine *m, const Action *load, int64_t offset);
bool write_covers(const Write *write, int64_t offset);

typedef enum {
    LIKENESS_SAME,
    LIKENESS_DIFFERENT,
    LIKENESS_UNSURE,
} Likeness;

// Of what two writes, perhaps of two blocks, store at the offset.
Likeness writes_compare(struct Machine *a_machine, Write a, struct Machine *b_machine, Write b,
                        int64_t offset);

bool store_is_constant(const Action *store);
bool store_differs_by_thread(const Action *store); // whatever the data

typedef struct {
    const Action *load; // NULL for none
    int thread;
} UnwrittenRead;

// A read of shared memory that nothing wrote, whose value goes into a store to global memory.
UnwrittenRead replay_unwritten_result(const Replay *replay);

// The first of the load's users that reads a byte of shared memory that no thread writes before it; or -1.
int replay_unwritten_reader(const Replay *replay, const Action *load);

// The place with activations of its own.
Place place_copy(Arena *arena, Place place);

// The same, where the places that share `copies` share their activations, even if they are of two replays.
Place place_copy_sharing(Arena *arena, Table *copies, Place place);

static inline bool action_is_access(const Action *action)
{
    return action->kind == ACTION_LOAD || action->kind == ACTION_STORE || action->kind == ACTION_ATOMIC;
}
