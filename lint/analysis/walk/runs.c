// Walking a kernel's body, with what one launch gives it or with unknowns, within each kernel's share of
// the work.
#include "analysis/walk/walker.h"

#include "analysis/walk/shape.h"

enum {
    KERNEL_STEPS = 60000,
    MOST_FIRST_TRIPS = 6,      // runs of one launch in a loop's first trips; the general trip has the rest
    STEPS_IN_A_TRACE = 150000, // for the runs of one kernel that repeat a shape
    STEPS_IN_ALL = 200000,     // for the distinct shapes of one kernel and its instances, in all walks
    STEPS_OF_A_SHAPE = 4000,   // what the rules cost, besides the walk
};

typedef VEC(KernelRun *) KernelRuns;

// The host's variables that it points to are then memory like any other, and no thread's own.
static void give_to_kernel(Value value)
{
    Object *object = object_of(value.sym);
    if (object && (object->kind == OBJECT_LOCAL || object->kind == OBJECT_GLOBAL) &&
        !(object->flags & OBJECT_CONSTANT))
        object->flags |= OBJECT_GIVEN_TO_KERNEL;
    for (size_t i = 0; value.parts && i < value.parts->count; i++)
        give_to_kernel(value.parts->items[i].value);
}

// Returns the steps that it took.
static size_t walk_kernel(Walker *w, KernelRun *run, Place place)
{
    Walker host = *w;
    size_t first_atom = w->symbols->atoms.count;
    w->run = run;
    w->symbols->walks_kernel = true;
    w->loop = NULL;
    w->state.guards = NULL;
    w->steps_left = KERNEL_STEPS;
    w->is_cut_short = false;
    w->device_epoch++;
    enter_function(w, &(Call){place, run->kernel, NULL, run->arguments.items, run->arguments.count}, NULL);
    vec_each (step, &run->steps)
        if (step->kind == STEP_LOOP_END && sym_is(step->loop->condition, 1))
            loop_count_trips_by_exit(w->symbols, (Loop *)step->loop, step->guards);
    sym_settle_variation(w->symbols, first_atom);
    if (w->is_cut_short)
        give_up(w->trace, whole_function(w->arena, run->kernel, place), SUBJECTS_OF_KERNEL,
                "it is too large to follow to its end");
    size_t steps = KERNEL_STEPS - w->steps_left;
    w->run = NULL;
    w->symbols->walks_kernel = false;
    w->loop = host.loop;
    w->state = host.state;
    w->steps_left = host.steps_left;
    w->is_cut_short = host.is_cut_short;
    w->host_work = host.host_work;
    collect_uses(w, run);
    run->position = w->trace->events.count;
    emit(w, (Event){EVENT_KERNEL, place, .run = run});
    return steps;
}

static bool same_launch(const KernelRun *run, const Launch *launch)
{
    bool same = run->arguments.count == launch->arguments.count &&
                run->shared_bytes == launch->shared_bytes.value.sym;
    for (size_t axis = 0; axis < 3; axis++)
        same = same && run->grid[axis] == launch->grid_size[axis] &&
               run->block[axis] == launch->block_size[axis];
    for (size_t i = 0; same && i < run->arguments.count; i++)
        same = value_equal(run->arguments.items[i].value, launch->arguments.items[i].value);
    return same;
}

static bool is_in_trace(const Walker *w, const KernelRun *run)
{
    const Trace *trace = w->trace;
    return run->position < trace->events.count && trace->events.items[run->position].kind == EVENT_KERNEL &&
           trace->events.items[run->position].run == run;
}

// The runs so far of kernels of this shape, from the launch that is written at the place.
static KernelRuns *runs_from(Walker *w, Place place, Callee kernel)
{
    Span span = place.site.node->span;
    uint64_t key[] = {shape_of_function(w->summaries, kernel), (uintptr_t)place.site.unit, span.file,
                      span.begin};
    MapValue *slot = map_slot(w->arena, &w->kernel_runs, key, sizeof key);
    if (!slot->pointer)
        slot->pointer = arena_array(w->arena, KernelRuns, 1);
    KernelRuns *runs = slot->pointer;
    // A loop's trip that was walked over again has taken its runs with it.
    while (runs->count && !is_in_trace(w, vec_last(runs)))
        runs->count--;
    return runs;
}

static size_t runs_in_loop(const Walker *w, const KernelRuns *runs, const Loop *loop)
{
    size_t count = 0;
    vec_each (run, runs)
        count += loop_contains(loop, w->trace->events.items[(*run)->position].loop);
    return count;
}

// A general trip that is still to come stands for this launch too, and says more.
static bool is_left_to_general_trip(const Walker *w, const KernelRuns *runs)
{
    for (const Loop *loop = w->loop; loop; loop = loop->outer)
        if (!loop->variables.count && runs_in_loop(w, runs, loop) >= MOST_FIRST_TRIPS)
            return true;
    return false;
}

static KernelRun *new_run(Walker *w, const Launch *launch, uint64_t shape)
{
    KernelRun *run = arena_new(w->arena, KernelRun, .kernel = launch->kernel, .shape = shape,
                               .is_launched = true, .shared_bytes = launch->shared_bytes.value.sym,
                               .mentions = indices_mentioned(w->summaries, launch->kernel));
    for (int axis = 0; axis < 3; axis++) {
        run->grid[axis] = launch->grid_size[axis];
        run->block[axis] = launch->block_size[axis];
        run->grid_computed[axis] = launch_dimension(w, launch->grid, axis).computed;
    }
    vec_each (argument, &launch->arguments) {
        vec_push(w->arena, &run->arguments, *argument);
        if (!(argument->site.node->flags & NODE_BY_REFERENCE))
            give_to_kernel(argument->value);
    }
    return run;
}

static bool is_surplus(Callee kernel)
{
    return kernel.function->flags & FUNCTION_SURPLUS;
}

// The kernel's other shapes then need no walk of their own as roots.
static void give_up_on_shape(Walker *w, Place place, Callee kernel)
{
    mark_walked(w->summaries, shape_of_function(w->summaries, kernel));
    give_up(w->trace, whole_function(w->arena, kernel, place), SUBJECTS_OF_KERNEL,
            "it has more instances and launch shapes than were followed");
}

const KernelRun *run_for_launch(Walker *w, Place place, const Launch *launch)
{
    KernelRuns *runs = runs_from(w, place, launch->kernel);
    vec_each (earlier, runs)
        if (same_launch(*earlier, launch))
            return *earlier;
    if (is_left_to_general_trip(w, runs))
        return NULL;
    uint64_t shape = shape_of_launch(w->summaries, launch);
    uint64_t text = text_of_function(w->summaries, launch->kernel);
    bool is_new = !was_walked(w->summaries, shape);
    Allowance *allowance = steps_allowed_for(w->summaries, launch->kernel);
    size_t *spent =
        is_new ? &allowance->spent : &map_slot(w->arena, &w->kernel_runs, &text, sizeof text)->number;
    if (is_surplus(launch->kernel) || (is_new && !allowance_admits_another(allowance, STEPS_IN_ALL))) {
        give_up_on_shape(w, place, launch->kernel);
        return NULL;
    }
    if (!is_new && *spent >= STEPS_IN_A_TRACE) {
        give_up(w->trace, place, SUBJECT_HOST_ORDER | SUBJECT_BUFFERS | SUBJECT_PITCHES,
                "'%s' is launched on more buffers than were followed", callee_name(launch->kernel));
        return NULL;
    }
    mark_walked(w->summaries, shape);
    KernelRun *run = new_run(w, launch, shape);
    vec_push(w->arena, runs, run);
    *spent += walk_kernel(w, run, place) + (is_new ? STEPS_OF_A_SHAPE : 0);
    return run;
}

static const Sym *unknown_size(Walker *w, int64_t most, const char *name)
{
    return sym_fresh_atom(w->symbols, (Atom){.range = {1, most}, .name = name})->sym;
}

static KernelRun *unlaunched_run(Walker *w, Callee kernel)
{
    static const char *const names[] = {"blockDim.x", "blockDim.y", "blockDim.z",
                                        "gridDim.x",  "gridDim.y",  "gridDim.z"};
    KernelRun *run =
        arena_new(w->arena, KernelRun, .kernel = kernel, .shape = shape_of_function(w->summaries, kernel));
    for (size_t axis = 0; axis < 3; axis++) {
        run->block[axis] = unknown_size(w, MOST_THREADS, names[axis]);
        run->grid[axis] = unknown_size(w, INT32_MAX, names[axis + 3]);
    }
    return run;
}

void walk_unlaunched_kernel(Walker *w, Callee kernel)
{
    Allowance *allowance = steps_allowed_for(w->summaries, kernel);
    if (is_surplus(kernel) || !allowance_admits_another(allowance, STEPS_IN_ALL)) {
        give_up_on_shape(w, (Place){0}, kernel);
        return;
    }
    allowance->spent += walk_kernel(w, unlaunched_run(w, kernel), (Place){0}) + STEPS_OF_A_SHAPE;
}

void show_uncalled_function(Walker *w, Callee function)
{
    KernelRun *run = unlaunched_run(w, function);
    run->is_incomplete = true;
    emit(w, (Event){EVENT_KERNEL, .run = run});
    give_up(w->trace, (Place){0}, SUBJECT_THREAD_ORDER | SUBJECT_ACCESSES,
            "no kernel in sight calls it, so its arguments are not known");
}

void mark_repeated_runs(Walker *w)
{
    Summaries *summaries = w->summaries;
    vec_each (event, &w->trace->events)
        if (event->kind == EVENT_KERNEL)
            ((KernelRun *)event->run)->is_repeat = !map_add(summaries->arena, &summaries->shown_runs,
                                                            &event->run->shape, sizeof event->run->shape);
}
