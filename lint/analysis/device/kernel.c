#include "analysis/device/kernel.h"

Kernel kernel_of(const Trace *trace, const Event *event)
{
    return (Kernel){
        trace,         trace->symbols, event->kind == EVENT_LAUNCH ? event->launch->run : event->run,
        event->guards, event->loop,    event->place.site};
}

Body body_at(const Kernel *kernel, const Step *begin)
{
    const Step *end = begin;
    while (end != &vec_last(&kernel->run->steps) && (end->kind != STEP_LOOP_END || end->loop != begin->loop))
        end++;
    return (Body){begin->loop, begin, (size_t)(end - begin) + 1};
}

Body whole_body(const Kernel *kernel)
{
    return (Body){NULL, kernel->run->steps.items, kernel->run->steps.count};
}

bool follows_all_paths(const Kernel *kernel)
{
    const KernelRun *run = kernel->run;
    if (run->has_goto && run->steps.count)
        give_up(kernel->trace, run->steps.items[0].place, SUBJECT_WORK_SHARING, "it has a goto");
    return !run->has_goto;
}

bool step_writes(const Step *step)
{
    return step->kind == STEP_STORE || step->kind == STEP_ATOMIC;
}

bool is_in_kernel(Place place)
{
    for (const Activation *at = place.activation; at; at = at->call.activation)
        if (at->callee.function->flags & FUNCTION_KERNEL)
            return true;
    return false;
}

static bool is_private(const Object *object)
{
    return object->kind == OBJECT_LOCAL || object->kind == OBJECT_SHARED ||
           (object->kind == OBJECT_HEAP && is_in_kernel(object->created));
}

static SearchStep find_private_memory(const Atom *atom, void *context)
{
    (void)context;
    if (atom->kind == ATOM_LOAD || !atom->is_of_kernel)
        return SEARCH_SKIP;
    return atom->kind == ATOM_ADDRESS && is_private(atom->entity) ? SEARCH_FOUND : SEARCH_OPERANDS;
}

bool step_is_global(const Step *step)
{
    const Object *object = step_is_access(step) ? object_of(step->address) : NULL;
    if (!object || object->kind != OBJECT_FOREIGN)
        return object && !is_private(object);
    // An unknown pointer may have been chosen among the thread's or the block's own arrays.
    return !search_atoms(object->address, find_private_memory, NULL);
}

bool step_is_shared(const Step *step)
{
    const Object *object = step_is_access(step) ? object_of(step->address) : NULL;
    return object && object->kind == OBJECT_SHARED;
}

const Step *result_of(const Kernel *kernel, const Atom *variable)
{
    vec_each (step, &kernel->run->steps)
        if (step_writes(step) && step_is_global(step) && is_made_from(step->stored, variable))
            return step;
    return NULL;
}

static SearchStep find_old_value(const Atom *atom, void *address)
{
    if (atom->kind == ATOM_LOAD)
        return atom->a == address ? SEARCH_FOUND : SEARCH_SKIP;
    return atom->kind == ATOM_RATIO || atom->kind == ATOM_DIVIDE ? SEARCH_OPERANDS : SEARCH_SKIP;
}

bool updates_in_place(const Step *step)
{
    return step->kind == STEP_STORE && !sym_atom_of_kind(step->stored, ATOM_LOAD) &&
           search_atoms(step->stored, find_old_value, (void *)step->address);
}

const Step *compounding_update(Body body)
{
    vec_each (step, &body)
        if (step_is_global(step) && updates_in_place(step))
            return step;
    return NULL;
}
