// What the walk of one host function, with all that it calls, saw happen. Rules read nothing else.
#pragma once

#include "analysis/gap.h"
#include "analysis/memory/memory.h"
#include "analysis/memory/origin.h"
#include "analysis/transfer.h"
#include "support/bitset.h"

typedef enum {
    STREAM_UNKNOWN, // it may be any other stream
    STREAM_LEGACY,
    STREAM_PER_THREAD,
    STREAM_BLOCKING,
    STREAM_NON_BLOCKING,
    // These are supplied from elsewhere, and may be non-blocking.
    STREAM_PARAMETER, // of the function that the walk began with
    STREAM_FRAMEWORK, // PyTorch's current stream
    STREAM_KEPT,      // a member, a global, or what a call returned
} StreamKind;

typedef struct {
    StreamKind kind;
    const Sym *handle;
    const Sym *device;
    const Node *pool; // the call that created it; with `is_any`, it is one of the streams that this created
    bool is_any;
    bool is_null; // it was left out or given as 0, as opposed to cudaStreamLegacy
    Site named;   // the expression that names it, if there is one
} Stream;

static inline bool stream_is_supplied(Stream stream)
{
    return stream.kind == STREAM_PARAMETER || stream.kind == STREAM_FRAMEWORK || stream.kind == STREAM_KEPT;
}

// The stream that a function was given, when its work went to the null stream.
typedef struct {
    Stream stream;
    Place place;            // of the work, as that function shows it
    const char *variable;   // NULL for a framework's stream that no variable holds
    const char *expression; // what could be written as the work's stream argument, if that is certain
    bool is_parameter;
    bool is_unheard_of; // a framework's, which the work's file never asks for
} StreamAtHand;

// A buffer that is handed to GPU work, whichever part of it the work uses.
typedef struct {
    const Object *object;
    bool may_write;
    Site named;
} Operand;

typedef VEC(Operand) Operands;

// The libraries that load their kernels when they first compute.
typedef enum {
    LIBRARY_NONE = 0,
    LIBRARY_BLAS = 1 << 0,
    LIBRARY_DNN = 1 << 1,
    LIBRARY_SPARSE = 1 << 2,
    LIBRARY_ALL = LIBRARY_BLAS | LIBRARY_DNN | LIBRARY_SPARSE,
} Library;

typedef enum {
    WORK_KERNEL,
    WORK_LIBRARY,
    WORK_GRAPH,
    WORK_COPY,
    WORK_FILL,
    WORK_MARKER, // an event's record, a wait for an event, or a callback: it only orders
} WorkKind;

// Something put in a stream. Sets of work hold its `id`.
typedef struct Work {
    size_t id;
    size_t position; // in Trace.events
    WorkKind kind;
    const char *name; // of the kernel or the function
    Place place;
    const Guard *guards;
    Stream stream;
    const StreamAtHand *at_hand; // or NULL
    Bitset after;                // the unfinished work that it may be ordered after
    Bitset alongside;            // the unfinished work that it is not
    Uses uses;
    Operands operands;
    Argument host_buffer; // pageable memory that a library is given where it wants the device's, if any
    const KernelRun *run;
    const Sym *recorded; // the event, for its record
    size_t host_work;    // as in Reading
    // A copy with pageable memory. The driver stages it, so the host has paid for it on return.
    bool is_staged;
    bool is_trailing;    // all that is left of a blocking upload, which only another stream can notice
    bool is_blocking;    // the call returns only after what was before it in its stream
    bool is_driver_call; // as opposed to the runtime's or a library's
    bool has_handle;     // its stream is that of a library's handle
    bool is_tensor_operation;
    bool may_be_on_host; // an operation on tensors whose device is not known
    bool may_await_host; // a callback, or a wait for a word or a semaphore
    bool starts_early;   // a programmatic dependent launch that never waits for the kernel before it
    bool loads_library;  // the process's first computation with its library
} Work;

// As opposed to moving bytes, or only ordering.
static inline bool work_computes(const Work *work)
{
    return work->kind == WORK_KERNEL || work->kind == WORK_LIBRARY || work->kind == WORK_GRAPH;
}

typedef struct {
    Place place;
    const char *function; // NULL for a call through a pointer
    Bitset certain;       // what the call is known to wait for, as opposed to may
    bool is_explicit;     // waiting is all that it does
    bool is_for_null_stream;
    bool is_unseen; // its body is out of sight, so whether it waits is not known
} Wait;

// A wait that only some of the paths to a point have passed.
typedef struct {
    const Wait *wait;
    Bitset works;
    const Sym *condition; // under which it was skipped
    const Guard *guards;  // where the paths met
} SkippedWait;

// The GPU as the host knows it at one point of one path.
typedef struct {
    Bitset issued;
    Bitset done;                // may have finished
    Bitset waited;              // the same, leaving out what only an unseen call may have waited for
    const Wait *last_wait;      // NULL if it is not one call
    const SkippedWait *skipped; // or NULL
    const Sym *device;
    const Sym *framework_stream;   // PyTorch's current one; NULL while it is the one on entry
    const Sym *capture;            // the graph being captured, or NULL
    const struct Deferred *group;  // what an open NCCL group holds back, or NULL
    unsigned loaded_libraries;     // Library bits; may be
    bool has_context;              // may have
    bool is_level_with_the_caller; // what was in the supplied streams on entry may have been waited for
    bool blocks_when_waiting;
} Timeline;

typedef struct Reading {
    size_t position; // in Trace.events
    const char *clock;
    bool is_cpu_time;
    Place place;
    const Guard *guards;
    Timeline timeline;
    size_t host_work; // grows whenever the host does something that takes time
    bool is_used;     // in an interval
} Reading;

// The difference of two readings.
typedef struct Interval {
    const Reading *start;
    const Reading *stop;
    bool is_shown;    // it reached a call, or a sum
    bool is_internal; // it steered the program, or served as a reading itself
} Interval;

// A call of the host whose body is out of sight.
typedef struct {
    Callee callee; // it has no function for a call through a pointer
    bool may_wait;
    bool is_copy; // in sight, but with host memory that may be pageable
    bool takes_stream;
    bool takes_gpu_objects; // it is handed a stream, an event or GPU memory
} Unseen;

typedef enum {
    TOUCH_READ,
    TOUCH_WRITE,
    TOUCH_RELEASE,
    TOUCH_CLEAR, // of a vector
    TOUCH_SCOPE_END,
    TOUCH_SEND, // MPI reads it
    TOUCH_RECEIVE,
} TouchKind;

// The host's use of memory that the GPU has been given.
typedef struct {
    TouchKind kind;
    Use use;
} Touch;

typedef struct {
    const Work *work;
    Callee kernel;        // it has no function when it is not known
    const KernelRun *run; // NULL when the body is not visible
    Argument grid;
    Argument block;
    const Sym *grid_size[3];
    const Sym *block_size[3];
    Argument shared_bytes;       // 0, with no site, where the launch names none
    const Sym *shared_allowance; // what cudaFuncSetAttribute last allowed the kernel in this walk, or NULL
    VEC(Argument) arguments;
    bool starts_early; // as in Work
} Launch;

// cudaEventElapsedTime. Either record is NULL when it is not known.
typedef struct {
    const Work *start;
    const Work *stop;
    Site start_event;
    Site stop_event;
    Site unusable; // one of the two, if it was never recorded or keeps no time
    const Object *unusable_event;
    bool keeps_no_time;
} Elapsed;

// A step of a pointer to the GPU's memory, by a product that may have overflowed.
typedef struct {
    const NarrowProduct *product;
    const Object *buffer;
    int64_t element_size;
} NarrowOffset;

enum {
    DEVICE_READS_PAGEABLE_MEMORY = 88, // the attribute, and the `number` of the unknown that is its value
};

typedef enum {
    EVENT_READING,
    EVENT_INTERVAL,
    EVENT_CONTEXT, // the call that creates the context; `function` names it
    EVENT_WORK,
    EVENT_WAIT,
    EVENT_UNSEEN,
    EVENT_STREAM_END, // the stream with that `handle` is destroyed
    EVENT_TOUCH,
    EVENT_LAUNCH,
    EVENT_KERNEL, // a kernel was walked: once for each distinct launch, or once with none
    EVENT_TRANSFER,
    EVENT_ALLOCATION, // of pitched memory or an array
    EVENT_NEW_BUFFER, // from any allocator
    EVENT_RELEASE,
    EVENT_NARROW_OFFSET,
    EVENT_PITCH_USE,
    EVENT_ELAPSED,
    EVENT_EXIT, // the program ends normally
} EventKind;

typedef struct {
    EventKind kind;
    Place place;
    const Guard *guards;
    const Loop *loop;
    Timeline timeline; // just before it
    Memory memory;     // likewise
    union {
        const Object *buffer;
        const Release *release;
        const NarrowOffset *narrow_offset;
        const Reading *reading;
        const Interval *interval;
        const char *function;
        const Work *work;
        const Wait *wait;
        const Unseen *unseen;
        const Sym *handle;
        const Touch *touch;
        const Launch *launch;
        const KernelRun *run;
        const Transfer *transfer;
        const Allocation *allocation;
        const PitchUse *pitch_use;
        const Elapsed *elapsed;
    };
} Event;

typedef struct {
    Arena *arena; // freed with the trace
    Symbols *symbols;
    Callee root;
    VEC(Event) events;
    VEC(const Work *) works;  // by id
    Gaps *gaps;               // the walk's, and those of whatever reads the trace
    struct Surveys *surveys;  // what replays learn of the program's code, kept from trace to trace
    struct Slots *slots;      // what the program does with its members and globals, likewise
    Map *witnesses;           // of each kernel that was searched
    bool has_supplied_stream; // some work is in one, or has one at hand
    bool cut_short;           // the walk ran out of steps and skipped some calls
    // How many events there were before the last call that may read a launch's error, and before the last
    // reset of the device.
    size_t last_error_check;
    size_t last_reset;
} Trace;

// gap.c. Records that the subjects were not checked in full at the place.
void give_up(const Trace *trace, Place place, unsigned subjects, const char *format, ...) PRINTF_LIKE(4, 5);

static inline Bitset timeline_pending(Arena *arena, const Timeline *timeline)
{
    return bitset_minus(arena, timeline->issued, timeline->done);
}

// The work that no code in sight has waited for on all paths.
static inline Bitset timeline_unfinished(Arena *arena, const Timeline *timeline)
{
    Bitset works = bitset_minus(arena, timeline->issued, timeline->waited);
    return timeline->skipped ? bitset_union(arena, works, timeline->skipped->works) : works;
}

// The event that queued the work, with the loop and the timeline of that moment.
static inline const Event *event_of_work(const Trace *trace, const Work *work)
{
    return &trace->events.items[work->position];
}

static inline const Event *event_of_reading(const Trace *trace, const Reading *reading)
{
    return &trace->events.items[reading->position];
}

// What a kernel does cannot be judged from a part of it.
static inline bool event_is_incomplete(const Event *event)
{
    if (event->kind == EVENT_LAUNCH)
        return event->launch->run && event->launch->run->is_incomplete;
    return event->kind == EVENT_KERNEL && event->run->is_incomplete;
}
