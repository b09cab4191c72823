#include "rules/common/kernels.h"

enum {
    MANY_LAUNCHES = 256,
    TINY_GRID = 8192, // threads: a small part of what any current GPU holds at once
};

// An access of a launch's first thread, as a function of the host loop's variables.
typedef struct {
    const Step *step;
    const Object *object;
    const Sym *offset;
} Access;

typedef struct {
    const Check *check;
    const Loop *loop;
    VEC(Access) accesses;
    VEC(const Object *) refilled; // by copies and fills
} Trip;

static bool is_tiny(const Kernel *kernel)
{
    const Sym *threads = thread_count(kernel, VARIES_THREAD | VARIES_BLOCK);
    return !sym_varies(threads) &&
           (sym_is(thread_count(kernel, VARIES_BLOCK), 1) || threads->range.high <= TINY_GRID);
}

static bool add_launch(Trip *trip, const Event *event)
{
    Kernel kernel = kernel_of(trip->check, event);
    Symbols *s = kernel.symbols;
    if (!kernel.run || kernel.run->launches || !is_tiny(&kernel))
        return false;
    vec_each (step, &kernel.run->steps) {
        if (step->kind == STEP_OPAQUE && (kernel.run->reads & VARIES_UNKNOWN))
            return false;
        if (!step_is_global(step))
            continue;
        Pointer pointer = pointer_of(s, step->address);
        const Sym *offset = on_first_trip(s, pointer.offset, event->loop);
        vec_push(trip->check->scratch, &trip->accesses,
                 (Access){step, pointer.object, without_indices(s, offset, VARIES_THREAD | VARIES_BLOCK)});
    }
    return true;
}

static bool add_work(Trip *trip, const Work *work)
{
    vec_each (use, &work->uses)
        if (use->writes && work->kind != WORK_KERNEL)
            vec_push(trip->check->scratch, &trip->refilled, use->object);
    return work->kind != WORK_LIBRARY && work->kind != WORK_GRAPH;
}

// The general trip is walked last, so it has the last event of each launch in the loop. Returns false
// if the loop gives the GPU anything but tiny kernels and copies.
static bool collect_trip(Trip *trip)
{
    const Trace *trace = trip->check->trace;
    Map seen = {0};
    for (size_t i = trace->events.count; i-- > 0;) {
        const Event *event = &trace->events.items[i];
        if (!event->loop || !loop_contains(trip->loop, event->loop))
            continue;
        if (event->kind == EVENT_WORK && !add_work(trip, event->work))
            return false;
        if (event->kind == EVENT_LAUNCH &&
            map_add(trip->check->scratch, &seen, (const void *)&event->place.site.node, sizeof(const Node *)) &&
            !add_launch(trip, event))
            return false;
    }
    return true;
}

static bool moves(const Trip *trip, const Access *access)
{
    const Sym *stride = loop_stride(trip->check->symbols, trip->loop, access->offset);
    return stride && !sym_is(stride, 0);
}

// Whether both lie in the element or row that belongs to this trip.
static bool share_place(const Trip *trip, const Access *store, const Access *other)
{
    Symbols *s = trip->check->symbols;
    const Sym *gap = sym_subtract(s, other->offset, store->offset);
    const Sym *stride = loop_stride(s, trip->loop, store->offset);
    if (!sym_is_constant(gap))
        return false;
    return !gap->constant || !sym_is_constant(stride) || llabs(gap->constant) * 2 < llabs(stride->constant);
}

// No trip touches what another writes. A time-step loop does, and so do wavefronts and eliminations.
static bool trips_are_independent(const Trip *trip)
{
    bool advances = false;
    vec_each (access, &trip->accesses) {
        bool is_moving = moves(trip, access);
        advances = advances || is_moving;
        vec_each (object, &trip->refilled)
            if (*object == access->object && !is_moving && access->step->kind == STEP_LOAD)
                return false;
        if (!step_writes(access->step))
            continue;
        bool accumulates = access->step->kind == STEP_ATOMIC && !is_moving;
        if (!is_moving && !accumulates)
            return false;
        vec_each (other, &trip->accesses)
            if (other->object == access->object &&
                (accumulates ? other->step->kind != STEP_ATOMIC : !share_place(trip, access, other)))
                return false;
    }
    return advances;
}

static bool takes_part_of_data(const Kernel *kernel, const Loop *loop)
{
    bool writes = false;
    bool advances = false;
    vec_each (step, &kernel->run->steps) {
        if (step_is_global(step)) {
            writes = writes || step_writes(step);
            advances = advances || loop_affects(loop, step->address);
        }
    }
    return writes && advances;
}

static void check_launch(Check *check, const Event *event)
{
    Kernel kernel = kernel_of(check, event);
    if (!event->loop || !kernel.run || !is_tiny(&kernel))
        return;
    const Loop *outermost = NULL;
    const Sym *launches = sym_constant(check->symbols, 1);
    for (const Loop *loop = event->loop; loop; loop = loop->outer) {
        Trip trip = {.check = check, .loop = loop};
        // A loop of unknown length over streams is there to run its kernels side by side.
        bool is_over_streams = !sym_is_constant(loop->trips) && event->launch->work &&
                               loop_affects(loop, event->launch->work->stream.handle);
        if (loop->trips && !loop->leaves_early && !is_over_streams && takes_part_of_data(&kernel, loop) &&
            collect_trip(&trip) && trips_are_independent(&trip)) {
            outermost = loop;
            launches = sym_multiply(check->symbols, launches, loop->trips);
        }
    }
    if (!outermost || !may_reach(&kernel, launches, MANY_LAUNCHES, NULL) ||
        has_earlier_fault(check, event, FAULT_LAUNCH_PER_ELEMENT))
        return;
    const Sym *threads = thread_count(&kernel, VARIES_THREAD | VARIES_BLOCK);
    const char *name = callee_name(kernel.run->kernel);
    Place launch = place_in(event->place, outermost->place.activation);
    Finding *finding =
        report(check, launch.site, "kernel '%s' is launched %s, with %s, for one %s at a time", name,
               count_text(check, launches, "times", "over and over"),
               sym_is(threads, 1) ? "one thread" : count_text(check, threads, "threads", "one block"),
               sym_is(threads, 1) ? "element" : "row");
    add_note(check, finding, outermost->place.site, "the trips of this loop do not depend on each other");
    if (launch.site.node != event->place.site.node)
        add_note(check, finding, event->place.site, "'%s' is launched here", name);
    set_help(check, finding, "launch once, and make the loop's index a dimension of the grid");
}

const Rule kernel_launch_per_element = {
    .name = "kernel-launch-per-element",
    .severity = SEVERITY_WARNING,
    .summary = "a host loop launches a tiny kernel for each element or row",
    .explanation =
        "A launch costs a few microseconds however little it does, and kernels in one stream run one after "
        "another. A host loop that launches one thread for each element, or a block for each row, pays that "
        "cost on every trip and leaves nearly all of the GPU idle.\n\n"
        "Launch once, and let an index of the grid take the place of the loop's.\n\n"
        "The rule reports loops of 256 trips or more, or up to a size that is not known to be small, whose "
        "kernels have one block or at most 8,192 threads. It stays quiet when a trip may use what an earlier "
        "one wrote, as in a time-step loop, a wavefront or an elimination, and when the loop also runs large "
        "kernels or library calls.",
    .events = ON(EVENT_LAUNCH),
    .check = check_launch,
};
