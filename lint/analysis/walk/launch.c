// Launches. The kernel's body is walked with what the launch really gives it.
#include "analysis/walk/walker.h"

#include "analysis/host/clocks.h"
#include "analysis/host/timeline.h"

enum {
    KERNEL_STEPS = 60000,
    MOST_RUNS = 6,              // of one launch in one trace
    STEPS_OF_ALL_RUNS = 150000, // of one kernel in one trace: dispatch macros make hundreds of instances
};

typedef VEC(KernelRun *) KernelRuns;

static Value dimension(Walker *w, Argument argument, int axis)
{
    const Type *type = unit_type(argument.site.unit, argument.site.node->type);
    bool is_scalar =
        !argument.value.parts && (type->kind == TYPE_INTEGER || sym_is_constant(argument.value.sym));
    if (is_scalar)
        return axis ? constant_value(w, 1) : argument.value;
    Value size = value_field(w->symbols, argument.value, (char[]){(char)('x' + axis), '\0'});
    size.sym = refine(w, size.sym);
    return size;
}

static const Sym *unknown_size(Walker *w, int64_t most, const char *name)
{
    return sym_fresh_atom(w->symbols, (Atom){.range = {1, most}, .name = name})->sym;
}

static size_t *steps_spent_on(Walker *w, Callee kernel)
{
    uintptr_t key[] = {(uintptr_t)kernel.unit, kernel.function->span.file, kernel.function->span.begin};
    return &map_slot(w->arena, &w->kernel_runs, key, sizeof key)->number;
}

const Sym **shared_allowance(Walker *w, Callee kernel)
{
    return (const Sym **)&map_slot(w->arena, &w->shared_allowances, (const void *)&kernel.function,
                                   sizeof(const Function *))
        ->constant;
}

static void walk_kernel(Walker *w, KernelRun *run, Place place)
{
    State host = w->state;
    Loop *loop = w->loop;
    size_t steps_left = w->steps_left;
    size_t host_work = w->host_work;
    size_t first_atom = w->symbols->atoms.count;
    w->run = run;
    w->loop = NULL;
    w->state.guards = NULL;
    w->steps_left = KERNEL_STEPS;
    w->device_epoch++;
    enter_function(w, &(Call){place, run->kernel, NULL, run->arguments.items, run->arguments.count}, NULL);
    vec_each (step, &run->steps)
        if (step->kind == STEP_LOOP_END && sym_is(step->loop->condition, 1))
            loop_count_trips_by_exit(w->symbols, (Loop *)step->loop, step->guards);
    sym_settle_variation(w->symbols, first_atom);
    *steps_spent_on(w, run->kernel) += KERNEL_STEPS - w->steps_left;
    w->run = NULL;
    w->loop = loop;
    w->state = host;
    w->steps_left = steps_left;
    w->host_work = host_work;
}

static bool uses_variable(const Node *node, VariableId variable)
{
    for (size_t i = 0; i < node->child_count; i++)
        if (uses_variable(child(node, i), variable))
            return true;
    return node->kind == NODE_VARIABLE && node->ref == variable;
}

static bool is_arithmetic(const Node *node)
{
    for (size_t i = 0; i < node->child_count; i++)
        if (!is_arithmetic(child(node, i)))
            return false;
    return node->kind == NODE_GEOMETRY || node->kind == NODE_BINARY || node->kind == NODE_CAST ||
           node->kind == NODE_INTEGER || node->kind == NODE_VARIABLE;
}

// Leaves out those that only go into a variable that the function never uses.
static unsigned indices_in(Walker *w, Callee function, const Node *node, Map *seen)
{
    const Unit *unit = function.unit;
    unsigned indices = 0;
    if (node->kind == NODE_GEOMETRY && node->ref <= GEOMETRY_BLOCK_INDEX)
        indices = (node->ref == GEOMETRY_THREAD_INDEX ? VARIES_THREAD_X : VARIES_BLOCK_X) << node->value;
    if (node->kind == NODE_CALL || node->kind == NODE_CONSTRUCT || node->kind == NODE_LAMBDA) {
        Callee callee = summaries_resolve(w->summaries, unit, node->ref).callee;
        const Node *body = callee_body(callee);
        if (body && map_add(w->arena, seen, (const void *)&body, sizeof(const Node *)))
            indices |= indices_in(w, callee, body, seen);
    }
    for (size_t i = 0; i < node->child_count; i++)
        indices |= indices_in(w, function, child(node, i), seen);
    bool is_idle = indices && node->kind == NODE_DECLARE && is_arithmetic(child(node, 0)) &&
                   !uses_variable(callee_body(function), node->ref);
    return is_idle ? 0 : indices;
}

static void walk_and_emit(Walker *w, KernelRun *run, Place place)
{
    walk_kernel(w, run, place);
    collect_uses(w, run);
    emit(w, (Event){EVENT_KERNEL, place, .run = run});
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

// The first trips of nested loops must leave room for the general one, which says the most.
static size_t most_runs(const Loop *loop)
{
    for (const Loop *at = loop; at; at = at->outer)
        if (!at->variables.count)
            return MOST_RUNS;
    return loop ? 2 * MOST_RUNS : MOST_RUNS;
}

static const KernelRun *run_for(Walker *w, Place place, Callee kernel, const Launch *launch)
{
    const void *key[] = {kernel.function, place.site.node};
    MapValue *slot = map_slot(w->arena, &w->kernel_runs, (const void *)key, sizeof key);
    if (!slot->pointer)
        slot->pointer = arena_array(w->arena, KernelRuns, 1);
    KernelRuns *runs = slot->pointer;
    // A loop's trip that was walked over again has taken its runs with it.
    while (runs->count && !is_in_trace(w, vec_last(runs)))
        runs->count--;
    vec_each (earlier, runs)
        if (same_launch(*earlier, launch))
            return *earlier;
    if (runs->count >= most_runs(w->loop) || *steps_spent_on(w, kernel) >= STEPS_OF_ALL_RUNS)
        return NULL;
    KernelRun *run =
        arena_new(w->arena, KernelRun, .kernel = kernel, .is_launched = true,
                  .shared_bytes = launch->shared_bytes.value.sym, .position = w->trace->events.count);
    memcpy((void *)run->grid, (const void *)launch->grid_size, sizeof run->grid);
    memcpy((void *)run->block, (const void *)launch->block_size, sizeof run->block);
    vec_each (argument, &launch->arguments)
        vec_push(w->arena, &run->arguments, *argument);
    for (int axis = 0; axis < 3; axis++)
        run->grid_computed[axis] = dimension(w, launch->grid, axis).computed;
    vec_push(w->arena, runs, run);
    run->mentions =
        runs->count > 1 ? runs->items[0]->mentions : indices_in(w, kernel, callee_body(kernel), &(Map){0});
    walk_and_emit(w, run, place);
    return run;
}

void launch_kernel(Walker *w, Place place, Callee kernel, Launch launch, Argument stream)
{
    if (w->run)
        w->run->launches = true;
    if (w->run || !is_live(w))
        return;
    for (int axis = 0; axis < 3; axis++) {
        launch.grid_size[axis] = dimension(w, launch.grid, axis).sym;
        launch.block_size[axis] = dimension(w, launch.block, axis).sym;
    }
    if (!launch.shared_bytes.value.sym)
        launch.shared_bytes = (Argument){.value = constant_value(w, 0)};
    launch.kernel = kernel;
    launch.shared_allowance = *shared_allowance(w, kernel);
    launch.run = callee_body(kernel) ? run_for(w, place, kernel, &launch) : NULL;
    Work work = {.kind = WORK_KERNEL,
                 .name = kernel.function ? callee_name(kernel) : NULL,
                 .place = place,
                 .run = launch.run};
    work.stream = stream_of(w, stream);
    timeline_use_context(w, place, work.name);
    if (launch.run)
        work.uses = launch.run->uses;
    launch.work = timeline_issue(w, work);
    emit(w, (Event){EVENT_LAUNCH, place, .launch = arena_copy(w->arena, &launch, sizeof launch)});
    vec_each (argument, &launch.arguments) {
        const Object *object = object_of(argument->value.sym);
        time_steers(argument->value.time);
        if (!launch.run && object && (object->kind == OBJECT_MANAGED || object->kind == OBJECT_PINNED))
            clobber(w, argument->value.sym, false);
    }
}

static Argument evaluate_part(Walker *w, const Node *node, size_t part)
{
    const Node *argument = child(node, part);
    return (Argument){argument->kind == NODE_NONE ? (Value){0} : evaluate(w, argument),
                      {w->frame->unit, argument}};
}

Value evaluate_launch(Walker *w, const Node *node)
{
    const Closure *kernel = sym_as_entity(evaluate(w, child(node, LAUNCH_KERNEL)).sym, ENTITY_CLOSURE);
    Launch launch = {.grid = evaluate_part(w, node, LAUNCH_GRID)};
    launch.block = evaluate_part(w, node, LAUNCH_BLOCK);
    launch.shared_bytes = evaluate_part(w, node, LAUNCH_SHARED_BYTES);
    Argument stream = evaluate_part(w, node, LAUNCH_STREAM);
    for (size_t i = LAUNCH_FIRST_ARGUMENT; i < node->child_count; i++)
        vec_push(w->arena, &launch.arguments, evaluate_part(w, node, i));
    if (launch.grid.value.sym && launch.block.value.sym)
        launch_kernel(w, here(w, node), kernel ? kernel->callee : (Callee){0}, launch, stream);
    return constant_value(w, 0);
}

void walk_unlaunched_kernel(Walker *w, Callee kernel)
{
    static const char *const names[] = {"blockDim.x", "blockDim.y", "blockDim.z",
                                        "gridDim.x",  "gridDim.y",  "gridDim.z"};
    KernelRun *run = arena_new(w->arena, KernelRun, .kernel = kernel);
    for (size_t axis = 0; axis < 3; axis++) {
        run->block[axis] = unknown_size(w, 1024, names[axis]);
        run->grid[axis] = unknown_size(w, INT32_MAX, names[axis + 3]);
    }
    walk_and_emit(w, run, (Place){0});
}
