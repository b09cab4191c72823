#include "analysis/device/launch_loop.h"

enum {
    MANY_LAUNCHES = 256,
    TINY_GRID = 8192, // threads: a small part of what any current GPU holds at once
};

// An access by a launch's first thread, or by a copy, as a function of the host loop's variables.
typedef struct {
    StepKind kind;
    const Object *object;
    const Sym *offset;      // NULL when unknown
    const Sym *thread_step; // how far the next thread's is from it, or NULL
    bool adds;              // to what is there, so the order of the trips does not matter
} Access;

// A device buffer that each trip clears, or copies to or from another element or row.
typedef struct {
    const Object *object;
    bool is_filled;
} Staging;

typedef struct {
    const Trace *trace;
    const Loop *loop;
    VEC(Access) accesses;
    VEC(Staging) stagings;
    bool takes_new_input; // a copy brings another element or row on each trip
} Trip;

static bool is_tiny(const Kernel *kernel)
{
    const Sym *threads = thread_count(kernel, VARIES_THREAD | VARIES_BLOCK);
    return !sym_varies(threads) &&
           (sym_is(thread_count(kernel, VARIES_BLOCK), 1) || threads->range.high <= TINY_GRID);
}

// `*total += v[i]`
static bool adds_in_place(Symbols *s, const Step *step)
{
    if (step->kind != STEP_STORE || !step->stored || (sym_varies(step->address) & VARIES_GRID))
        return false;
    for (size_t i = 0; i < step->stored->count; i++) {
        const Atom *old = sym_atom_of_kind(sym_of_term(s, step->stored->terms[i]), ATOM_LOAD);
        const Sym *rest = old && old->a == step->address ? sym_subtract(s, step->stored, old->sym) : NULL;
        if (rest && depends_on_kind(rest, ATOM_LOAD) && !is_made_from(rest, old))
            return true;
    }
    return false;
}

// The load of the old value is part of the addition.
static void fold_load(Trip *trip, const Access *addition)
{
    for (size_t i = trip->accesses.count; i-- > 0;) {
        Access *load = &trip->accesses.items[i];
        if (load->kind == STEP_LOAD && load->object == addition->object && load->offset == addition->offset) {
            load->adds = true;
            return;
        }
    }
}

// Pointers that the trips swap are each of the buffers in turn.
static bool is_swapped(Symbols *s, const Object *object)
{
    const Atom *pointer = sym_atom_of_kind(sym_atom(object->address)->a, ATOM_LOOP);
    const Atom *next = pointer ? sym_atom(pointer->b) : NULL;
    if (next && next->kind == ATOM_ADDRESS)
        next = sym_atom(next->a);
    return next && next->kind == ATOM_LOOP && !loop_step(s, pointer);
}

static bool add_launch(Trip *trip, const Event *event)
{
    Kernel kernel = kernel_of(trip->trace, event);
    Symbols *s = kernel.symbols;
    if (!kernel.run || kernel.run->launches || !is_tiny(&kernel))
        return false;
    vec_each (step, &kernel.run->steps) {
        if (step->kind == STEP_OPAQUE && (kernel.run->reads & VARIES_UNKNOWN))
            return false;
        if (!step_is_global(step))
            continue;
        Pointer pointer = pointer_of(s, step->address);
        if (step_writes(step) && is_swapped(s, pointer.object))
            return false;
        const Sym *offset = on_first_trip(s, pointer.offset);
        const Atom *thread = axis_index(offset, 0);
        Access access = {step->kind, pointer.object, without_indices(s, offset, VARIES_THREAD | VARIES_BLOCK),
                         thread ? sym_coefficient(s, offset, thread) : NULL,
                         step->kind == STEP_ATOMIC || adds_in_place(s, step)};
        if (access.adds && step->kind == STEP_STORE)
            fold_load(trip, &access);
        vec_push(trip->trace->arena, &trip->accesses, access);
    }
    return true;
}

static const Sym *stride_of(const Trip *trip, const Sym *offset)
{
    const Sym *stride = offset ? loop_stride(trip->trace->symbols, trip->loop, offset) : NULL;
    return sym_is(stride, 0) ? NULL : stride;
}

static void add_copy(Trip *trip, const Work *work)
{
    bool moves = false;
    vec_each (use, &work->uses)
        moves = moves || stride_of(trip, use->start);
    vec_each (use, &work->uses) {
        bool stays = use->start && !loop_affects(trip->loop, use->start);
        trip->takes_new_input |= moves && stays && use->writes;
        if (stays && (moves || work->kind == WORK_FILL))
            vec_push(trip->trace->arena, &trip->stagings, (Staging){use->object, use->writes});
        else
            vec_push(trip->trace->arena, &trip->accesses,
                     (Access){use->writes ? STEP_STORE : STEP_LOAD, use->object, use->start, NULL});
    }
}

// The general trip is walked last, so it has the last event of each call in the loop. Returns false
// if the loop gives the GPU anything but tiny kernels and copies.
static bool collect_trip(Trip *trip)
{
    const Trace *trace = trip->trace;
    Map seen = {0};
    for (size_t i = trace->events.count; i-- > 0;) {
        const Event *event = &trace->events.items[i];
        bool is_work = event->kind == EVENT_WORK && event->work->kind != WORK_KERNEL;
        if ((!is_work && event->kind != EVENT_LAUNCH) || !loop_contains(trip->loop, event->loop))
            continue;
        const Node *call[] = {event->place.site.node,
                              place_in(event->place, trip->loop->place.activation).site.node};
        if (!map_add(trip->trace->arena, &seen, (const void *)call, sizeof call))
            continue;
        if (is_work ? event->work->kind == WORK_LIBRARY || event->work->kind == WORK_GRAPH
                    : !add_launch(trip, event))
            return false;
        if (is_work)
            add_copy(trip, event->work);
    }
    return true;
}

// What a buffer held before the trip does not matter if a copy fills it, or if the trip only writes it.
static bool is_staging(const Trip *trip, const Object *object)
{
    bool is_emptied = false;
    vec_each (staging, &trip->stagings) {
        if (staging->object == object && staging->is_filled)
            return true;
        is_emptied = is_emptied || staging->object == object;
    }
    vec_each (access, &trip->accesses)
        if (access->object == object && access->kind != STEP_STORE)
            return false;
    return is_emptied;
}

// Whether both lie in the element or row that belongs to this trip.
static bool share_place(const Trip *trip, const Access *store, const Access *other)
{
    const Sym *stride = stride_of(trip, store->offset);
    const Sym *gap =
        stride && other->offset ? sym_subtract(trip->trace->symbols, other->offset, store->offset) : NULL;
    if (!sym_is_constant(gap) || other->thread_step == stride)
        return false;
    return !gap->constant || !sym_is_constant(stride) || llabs(gap->constant) * 2 < llabs(stride->constant);
}

// No trip touches what another writes. A time-step loop does, and so do wavefronts and eliminations.
static bool trips_are_independent(const Trip *trip)
{
    bool advances = trip->takes_new_input;
    bool writes = false;
    vec_each (access, &trip->accesses) {
        bool moves = stride_of(trip, access->offset);
        advances = advances || moves;
        writes = writes || access->kind != STEP_LOAD;
        if (access->kind == STEP_LOAD || is_staging(trip, access->object))
            continue;
        bool accumulates = access->adds && !moves;
        vec_each (other, &trip->accesses)
            if (other->object == access->object &&
                (accumulates ? !other->adds : !share_place(trip, access, other)))
                return false;
    }
    return advances && writes;
}

// Whether the launch is the last that was walked at its place in the loop, which stands for all trips.
static bool is_general(const Trace *trace, const Event *event)
{
    for (const Event *later = event + 1; later <= &vec_last(&trace->events); later++) {
        if (!loop_contains(event->loop, later->loop))
            break;
        if (later->kind == EVENT_LAUNCH && later->place.site.node == event->place.site.node)
            return false;
    }
    return true;
}

LaunchLoop find_launch_loop(const Trace *trace, const Event *launch)
{
    Kernel kernel = kernel_of(trace, launch);
    if (!launch->loop || !kernel.run || !is_tiny(&kernel) || !is_general(trace, launch))
        return (LaunchLoop){0};
    LaunchLoop found = {.launches = sym_constant(trace->symbols, 1)};
    for (const Loop *loop = launch->loop; loop; loop = loop->outer) {
        Trip trip = {.trace = trace, .loop = loop};
        // A loop of unknown length over streams is there to run its kernels side by side.
        bool is_over_streams = !sym_is_constant(loop->trips) && launch->launch->work &&
                               loop_affects(loop, launch->launch->work->stream.handle);
        if (loop->trips && !loop->leaves_early && !is_over_streams && collect_trip(&trip) &&
            trips_are_independent(&trip))
            found = (LaunchLoop){loop, sym_multiply(trace->symbols, found.launches, loop->trips)};
    }
    return found.outermost && may_reach(&kernel, found.launches, MANY_LAUNCHES, NULL) ? found
                                                                                      : (LaunchLoop){0};
}
