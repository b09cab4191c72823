// The replay's table of device functions: what each intrinsic and each known library call computes, accesses
// and waits for. The rows stand beside their models, a file per subject. A body in the project wins over a
// row.
#pragma once

#include "analysis/replay/machine.h"

typedef Datum BuiltinModel(Machine *m, const Invocation *call);

typedef struct Builtin {
    const char *names; // separated by spaces; `*` and `?` match as in a shell
    BuiltinModel *run;
    size_t least_arguments;
    unsigned holds; // as in survey.h
    int64_t detail; // whatever else the model needs to know
} Builtin;

// Each list ends with a blank row. An earlier row wins over a later.
extern const Builtin builtin_arithmetic[];
extern const Builtin builtin_memory[];
extern const Builtin builtin_warps[];
extern const Builtin builtin_groups[];
extern const Builtin builtin_copies[];
extern const Builtin builtin_collectives[];
extern const Builtin builtin_others[];

// library.c
const Builtin *builtin_find(Surveys *surveys, Callee callee);

// For a library's function with no row: it computes something from its arguments and what they point to.
Datum run_library(Machine *m, const Invocation *call);

// The argument's value, or what it refers to.
Datum argument_value(Machine *m, const Invocation *call, size_t index);
Numbers argument_numbers(Machine *m, const Invocation *call, size_t index, Format format);

// What the first active thread passes.
int64_t argument_number(Machine *m, const Invocation *call, size_t index);
const Type *argument_type(const Machine *m, const Invocation *call, size_t index); // of the value
const Type *argument_pointee(const Machine *m, const Invocation *call, size_t index);
bool argument_is_writable(const Machine *m, const Invocation *call, size_t index);
Region *region_of_pointer(Machine *m, Datum pointer); // the first active thread's; may be NULL
void forget_local(Machine *m, const Invocation *call, size_t index, Datum value);
Format result_format(const Machine *m, const Invocation *call);

// Yields the value, whether the function is declared to return it or a reference.
Datum call_result(Machine *m, const Invocation *call, Datum value);

// An integer template argument of the function or else of its class; `otherwise` if it is not known.
int64_t template_number(const Invocation *call, size_t index, int64_t otherwise);

static inline Datum datum_handle(Numbers state)
{
    return (Datum){state, .kind = DATUM_HANDLE, .format = FORMAT_BYTES};
}

// memory.c
typedef enum {
    ATOMIC_ADD,
    ATOMIC_SUBTRACT,
    ATOMIC_INCREMENT,
    ATOMIC_COMBINE, // minimum, maximum, or on bits
    ATOMIC_EXCHANGE,
    ATOMIC_COMPARE, // `operand` is the value that is expected
    ATOMIC_LOAD,
} AtomicKind;

Datum run_atomic(Machine *m, const Node *node, Datum pointer, int64_t size, AtomicKind kind, Datum operand);

// warps.c
typedef enum {
    SHUFFLE_INDEX,
    SHUFFLE_UP,
    SHUFFLE_DOWN,
    SHUFFLE_XOR,
} ShuffleKind;

typedef enum {
    VOTE_BALLOT,
    VOTE_ANY,
    VOTE_ALL,
    VOTE_MATCH,
} VoteKind;

Numbers lane_numbers(Machine *m);
Numbers active_lanes(Machine *m); // each thread has the mask of its warp's active threads
Datum run_shuffle(Machine *m, const Node *node, ShuffleKind kind, Numbers mask, Datum value, Numbers operand,
                  int64_t width);
Datum run_vote(Machine *m, const Node *node, VoteKind kind, Numbers mask, Datum value);
void log_warp_barrier(Machine *m, const Node *node, Numbers mask);

// groups.c: the thread's rank in the group that the argument is, and the group's size.
bool argument_is_group(Machine *m, const Invocation *call, size_t index);
void group_extent(Machine *m, const Invocation *call, size_t index, Numbers *rank, int64_t *size);
Datum run_group_barrier(Machine *m, const Invocation *call);

// copies.c. `model` has the size and the completion.
void copy_asynchronously(Machine *m, const Node *node, Datum to, Datum from, Action model);
void log_await(Machine *m, const Node *node, Completion completion, int64_t pending);
void log_phase(Machine *m, const Node *node, Datum mbarrier, PhaseStep step, Numbers amount);
int64_t mbarrier_address(Machine *m, Datum mbarrier);
