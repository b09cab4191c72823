// The table of API effects. Each function that the analysis knows is a row: a model that says what
// it does, and a letter for each argument that says which is the stream, the pitch, the width.
// Nothing else compares function names. The rows stand beside their models, a file per subject.
#pragma once

#include "analysis/walk/walker.h"

// Returns the call's result, or a value without `sym` for the usual one: success, or an unknown.
typedef Value ApiModel(Walker *w, const Call *call);

enum {
    API_GPU = 1 << 0, // uses the GPU, and creates the context if there is none
    API_CLOCK = 1 << 1,
    API_ASYNC = 1 << 2,
    API_ONLY_WAITS = 1 << 3,
    API_NO_CONTEXT = 1 << 4,     // a CUDA call that needs no context
    API_CALLS_BACK = 1 << 5,     // runs a function that it is given
    API_STATUS = 1 << 6,         // returns an error code, which is taken to be success
    API_ALSO_ON_DEVICE = 1 << 7, // its model handles a call from a kernel too
    API_BY_DEFAULT = 1 << 8,     // the row stands for whatever else a library has, and promises nothing
    API_ONLY_LOOKS = 1 << 9,     // it neither keeps nor writes the buffers that it is given
    API_CUDA = API_GPU | API_STATUS,
};

typedef struct Api {
    const char *names; // separated by spaces; `*` and `?` match as in a shell
    ApiModel *model;
    const char *roles; // the model explains its letters; `.` is ignored, and those after `|` are optional
    unsigned flags;
    int64_t detail; // whatever else the model needs to know
} Api;

// Each list ends with a blank row. An exact name wins over a pattern, and an earlier row over a later.
extern const Api api_allocations[];
extern const Api api_arrays[];
extern const Api api_transfers[];
extern const Api api_streams[];
extern const Api api_graphs[];
extern const Api api_contexts[];
extern const Api api_launches[];
extern const Api api_clocks[];
extern const Api api_groups[];
extern const Api api_device[];
extern const Api api_containers[];
extern const Api api_standard[];
extern const Api api_buffers[];
extern const Api api_libraries[];
extern const Api api_collectives[];
extern const Api api_thrust[];
extern const Api api_tensors[];
extern const Api api_tensor_work[];
extern const Api api_other_cuda[];

// The driver and cuBLAS headers rename functions with macros.
const char *without_version(Arena *arena, const char *name);

// `index` is the caller's to keep between calls, zeroed at first. PyTorch has most operations under several
// names, as in `at::Tensor::add_` and `at::add_out`, and they all find the row of `torch::add`.
const Api *api_find(Arena *arena, Map *index, Callee callee);
const Api *api_of_wrapper(const Wrappers *wrappers, const char *name);
unsigned api_effects(const Api *api);
Value api_apply(Walker *w, const Call *call);

// The argument with that role. Its value has no `sym` if there is none.
Argument api_argument(const Call *call, char role);

// The same, as an address or handle; NULL if there is none.
const Sym *api_pointer(Walker *w, const Call *call, char role);

// What the argument points or refers to.
Value api_pointee(Walker *w, const Call *call, char role);
void api_output(Walker *w, const Call *call, char role, Value value);

// The argument's value, or what it refers to if it binds a reference.
Value api_operand(Walker *w, Argument argument);

// The string literal that the value points to, or NULL. A long one is empty.
const char *api_literal(const Sym *sym);

// The properties of a vector, the standard library's or Thrust's, so that one can be made from the other.
#define VECTOR_DATA "(data)"
#define VECTOR_SIZE "(size)"

bool api_is_stream_type(const Unit *unit, TypeId type);
bool api_points_to_const(Site pointer);

// The first argument whose type is a CUDA stream.
Argument api_stream_argument(const Call *call);

// Work that is named after the call and stands at it.
Work api_work(Walker *w, const Call *call, WorkKind kind, Stream stream);

// The result of a call that yields `value`, whether it is declared to return it or a reference.
Value api_yield(Walker *w, const Call *call, Value value);

// Models that several files use.
Value model_nothing(Walker *w, const Call *call);
Value model_outputs(Walker *w, const Call *call);  // writes unknowns through its non-const pointers
Value model_may_wait(Walker *w, const Call *call); // nothing promises that it waits, or that it does not
Value model_clock(Walker *w, const Call *call);
Value model_wait_for_device(Walker *w, const Call *call);
Value model_queue_work(Walker *w, const Call *call);

// allocations.c: what a row's function does with its first argument, or returns. The kind is OBJECT_FOREIGN
// if it allocates no linear memory, and the `detail` of one that releases is its Allocator.
ObjectKind api_allocated_kind(const Api *api);
bool api_releases(const Api *api);
bool api_may_pin(const Api *api);

// streams.c: allocates or frees the buffer in the order of the stream that is the last argument.
Value api_claim_in_stream(Walker *w, const Call *call, const Object *buffer);

// streams.c: whether the program creates streams, and all of them with cudaStreamCreate's order.
bool creates_only_blocking_streams(Summaries *summaries);

// streams.c: makes the event stand for the work that the stream holds now.
void api_record_event(Walker *w, const Call *call, const Sym *event, Stream stream);

// attributes.c: what the attributes in a cudaLaunchConfig_t do before the launch, and after it.
bool launch_starts_early(Walker *w, Value configuration, Callee kernel);
void record_launch_events(Walker *w, const Call *call, Value configuration, Argument stream);

// libraries.c: queues a library's computation. Its roles s and d are buffers that it reads and writes.
Work library_work(Walker *w, const Call *call, Stream stream);

// libraries.c: a handle of cuBLAS or the like, whose work goes to that stream.
const Sym *new_library_handle(Walker *w, Place place, const Sym *stream);

// tensor_work.c
bool api_asks_for_framework_stream(const Api *api);
void stream_guard_destroy(Walker *w, const Sym *address, const char *type);

// traits.c: what is known of a function that has no row.
enum {
    TRAIT_STANDARD = 1 << 0,      // of the standard library, which never waits for the GPU
    TRAIT_MAY_USE_CUDA = 1 << 1,  // of another C++ library
    TRAIT_ONLY_READS = 1 << 2,    // it hands what it is given to no GPU
    TRAIT_FORMATS = 1 << 3,       // its last parameter is a printf format
    TRAIT_PRINTS_TEXT = 1 << 4,   // of all pointers it follows only those to text
    TRAIT_KEEPS_ADDRESS = 1 << 5, // it does not look at what a pointer points to
    TRAIT_COPIES_RANGE = 1 << 6,  // a constructor that does
    TRAIT_HAS_NAMESPACE = 1 << 7,
};
unsigned api_traits(const char *name);

// traits.c: whether a method of that name, with no arguments, only tells what its object holds.
bool api_is_accessor(const char *method);

// clocks.c: some stopwatches report when they are destroyed.
void stopwatch_destroy(Walker *w, const Sym *address, const char *type, Place place);

// containers.c: a library type's copy, move and destruction, which have no call in the IR.
Value library_copy(Walker *w, const Node *source, Value value);
void library_hand_on(Walker *w, const Sym *address, const Unit *unit, const Type *type);
void library_destroy(Walker *w, const Sym *address, const Unit *unit, const Type *type, Place place);
