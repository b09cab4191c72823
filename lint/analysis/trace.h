// What the walk of one host function, with all that it calls, saw happen. Rules read nothing else.
#pragma once

#include "analysis/gap.h"
#include "analysis/transfer.h"
#include "support/bitset.h"

typedef enum {
    STREAM_UNKNOWN, // it may be any other stream
    STREAM_LEGACY,
    STREAM_PER_THREAD,
    STREAM_BLOCKING,
    STREAM_NON_BLOCKING,
} StreamKind;

typedef struct {
    StreamKind kind;
    const Sym *handle;
    const Sym *device;
    const Node *pool; // the call that created it; with `is_any`, it is one of the streams that this created
    bool is_any;
    Site named; // the expression that names it, if there is one
} Stream;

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
    Bitset after;     // the pending work that it may be ordered after
    Bitset alongside; // the pending work that it is not
    Uses uses;
    const KernelRun *run;
    size_t host_work; // as in Reading
    // A copy with pageable memory. The driver stages it, so the host has paid for it on return.
    bool is_staged;
    bool is_trailing; // all that is left of a blocking upload, which only another stream can notice
} Work;

// As opposed to moving bytes, or only ordering.
static inline bool work_computes(const Work *work)
{
    return work->kind == WORK_KERNEL || work->kind == WORK_LIBRARY || work->kind == WORK_GRAPH;
}

// The GPU as the host knows it at one point of one path.
typedef struct {
    Bitset issued;
    Bitset done; // may have finished
    const Sym *device;
    const Sym *capture; // the graph being captured, or NULL
    bool has_context;   // may have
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

typedef struct {
    Bitset certain;   // what the call is known to wait for, as opposed to may
    bool is_explicit; // waiting is all that it does
    const char *function;
} Wait;

typedef enum {
    TOUCH_READ,
    TOUCH_WRITE,
    TOUCH_RELEASE,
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
} Launch;

// cudaEventElapsedTime. Either record is NULL when it is not known.
typedef struct {
    const Work *start;
    const Work *stop;
    Site stop_event;
} Elapsed;

typedef enum {
    EVENT_READING,
    EVENT_INTERVAL,
    EVENT_CONTEXT, // the process's first CUDA call; `function` names it
    EVENT_WORK,
    EVENT_WAIT,
    EVENT_TOUCH,
    EVENT_LAUNCH,
    EVENT_KERNEL, // a kernel was walked: once for each distinct launch, or once with none
    EVENT_TRANSFER,
    EVENT_ALLOCATION,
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
    union {
        const Reading *reading;
        const Interval *interval;
        const char *function;
        const Work *work;
        const Wait *wait;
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
    VEC(const Work *) works; // by id
    Gaps *gaps;              // the walk's, and those of whatever reads the trace
    bool cut_short;          // the walk ran out of steps and skipped some calls
} Trace;

// gap.c. Records that the subjects were not checked in full at the place.
void give_up(const Trace *trace, Place place, unsigned subjects, const char *format, ...) PRINTF_LIKE(4, 5);

static inline Bitset timeline_pending(Arena *arena, const Timeline *timeline)
{
    return bitset_minus(arena, timeline->issued, timeline->done);
}

// What a kernel does cannot be judged from a part of it.
static inline bool event_is_incomplete(const Event *event)
{
    if (event->kind == EVENT_LAUNCH)
        return event->launch->run && event->launch->run->is_incomplete;
    return event->kind == EVENT_KERNEL && event->run->is_incomplete;
}
