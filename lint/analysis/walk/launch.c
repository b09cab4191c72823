// Launches, as the host makes them.
#include "analysis/walk/walker.h"

#include "analysis/host/clocks.h"
#include "analysis/host/operands.h"

Value launch_dimension(Walker *w, Argument argument, int axis)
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

const Sym **shared_allowance(Walker *w, Callee kernel)
{
    return (const Sym **)&map_slot(w->arena, &w->shared_allowances, (const void *)&kernel.function,
                                   sizeof(const Function *))
        ->constant;
}

static bool is_seen_in_full(const KernelRun *run)
{
    if (!run || run->is_incomplete || run->launches)
        return false;
    vec_each (step, &run->steps)
        if (step->kind == STEP_OPAQUE)
            return false;
    return true;
}

// A kernel gets copies of what a template forwards to it by reference.
static void copy_forwarded_arguments(Walker *w, Callee kernel, Launch *launch)
{
    launch->arguments.items =
        arena_copy(w->arena, launch->arguments.items, launch->arguments.count * sizeof(Argument));
    for (size_t i = 0; kernel.function && i < kernel.function->parameter_count && i < launch->arguments.count;
         i++) {
        Argument *argument = &launch->arguments.items[i];
        const Variable *parameter =
            &kernel.unit->variables.items[unit_parameter(kernel.unit, kernel.function, i)];
        if ((argument->site.node->flags & NODE_BY_REFERENCE) &&
            unit_type(kernel.unit, parameter->type)->kind != TYPE_REFERENCE)
            argument->value = memory_load(w->symbols, w->state.memory, argument->value.sym);
    }
}

void launch_kernel(Walker *w, Place place, Callee kernel, Launch launch, Argument stream)
{
    if (w->run)
        w->run->launches = true;
    if (w->run || !is_live(w))
        return;
    for (int axis = 0; axis < 3; axis++) {
        launch.grid_size[axis] = launch_dimension(w, launch.grid, axis).sym;
        launch.block_size[axis] = launch_dimension(w, launch.block, axis).sym;
    }
    copy_forwarded_arguments(w, kernel, &launch);
    if (!launch.shared_bytes.value.sym)
        launch.shared_bytes = (Argument){.value = constant_value(w, 0)};
    launch.kernel = kernel;
    launch.shared_allowance = *shared_allowance(w, kernel);
    launch.run = callee_body(kernel) ? run_for_launch(w, place, &launch) : NULL;
    for (size_t i = 0; !is_seen_in_full(launch.run) && i < launch.arguments.count; i++)
        give_away(w, launch.arguments.items[i].value, MAY_WRITE);
    launch.work = queue_launch(w, place, &launch, stream);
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

typedef struct {
    Place place;
    Launch launch;
    Argument stream;
} WrittenLaunch;

static Value launch_choice(Walker *w, const Sym *function, void *context)
{
    const WrittenLaunch *written = context;
    const Closure *kernel = sym_as_entity(function, ENTITY_CLOSURE);
    launch_kernel(w, written->place, kernel ? kernel->callee : (Callee){0}, written->launch, written->stream);
    return (Value){0};
}

Value evaluate_launch(Walker *w, const Node *node)
{
    const Sym *kernel = evaluate(w, child(node, LAUNCH_KERNEL)).sym;
    Launch launch = {.grid = evaluate_part(w, node, LAUNCH_GRID)};
    launch.block = evaluate_part(w, node, LAUNCH_BLOCK);
    launch.shared_bytes = evaluate_part(w, node, LAUNCH_SHARED_BYTES);
    Argument stream = evaluate_part(w, node, LAUNCH_STREAM);
    for (size_t i = LAUNCH_FIRST_ARGUMENT; i < node->child_count; i++)
        vec_push(w->arena, &launch.arguments, evaluate_part(w, node, i));
    if (launch.grid.value.sym && launch.block.value.sym)
        with_each_choice(w, node, kernel, launch_choice, &(WrittenLaunch){here(w, node), launch, stream});
    // The host's copies of the arguments end with the statement.
    vec_each (argument, &launch.arguments)
        if (!w->run && argument->value.sym && has_walked_copies(w->frame->unit, site_type(argument->site)))
            destroy(w, temporary(w, argument->site.node, argument->value), w->frame->unit,
                    argument->site.node->type, here(w, argument->site.node));
    return constant_value(w, 0);
}
