#include "analysis/buffers/fresh.h"

#include "analysis/symbolic/search.h"
#include "ir/program.h"

static bool may_hit(const Sym *address, const Object *buffer)
{
    const Object *target = object_of(address);
    if (target && target->kind != OBJECT_FOREIGN)
        return target == buffer;
    return buffer->origin->is_kept || may_point_into(address, buffer);
}

static bool may_write(const Event *event, const Object *buffer)
{
    if (event->kind == EVENT_TRANSFER) {
        const Sym *destination = event->transfer->destination.pointer.value.sym;
        return object_of(destination) == buffer ||
               (event->transfer->direction != DIRECTION_DEVICE_TO_HOST && may_hit(destination, buffer));
    }
    if (event->kind == EVENT_WORK && event->work->kind != WORK_COPY && event->work->kind != WORK_FILL)
        return !event->work->run && event->work->kind != WORK_MARKER && buffer->origin->is_kept;
    if (event->kind == EVENT_KERNEL)
        vec_each (step, &event->run->steps)
            if (step_is_access(step) && step->kind != STEP_LOAD && may_hit(step->address, buffer))
                return true;
    return false;
}

static bool is_fresh(const Trace *trace, const Event *launch, const Object *buffer)
{
    const Event *own = &trace->events.items[launch->launch->run->position];
    if (buffer->origin->unseen_writes_from <= (size_t)(launch - trace->events.items) ||
        own < trace->events.items + buffer->origin->position)
        return false;
    // Without its first trips, a loop does not show what comes before what.
    for (const Loop *loop = launch->loop; loop; loop = loop->outer)
        if (!loop->first_trips && loop->condition)
            return false;
    for (const Event *event = &trace->events.items[buffer->origin->position]; event < launch; event++)
        if (event != own && may_write(event, buffer))
            return false;
    return true;
}

static SearchStep find_load(const Atom *atom, void *context)
{
    if (atom->kind == ATOM_LOAD && object_of(atom->a) == context)
        return SEARCH_FOUND;
    return SEARCH_OPERANDS;
}

static bool is_read_from(const Sym *value, const Object *buffer)
{
    return value && search_atoms(value, find_load, (void *)buffer);
}

// A flag such as `beta != 0` or `k > 0` is how a kernel is told that there is something to read.
static bool depends_on_flag(const Step *read)
{
    for (const Guard *guard = read->guards; guard; guard = guard->outer) {
        unsigned varies = sym_varies(guard->condition);
        if (guard->kind != GUARD_LOOP && guard->kind != GUARD_AFTER_EXIT &&
            (!(varies & VARIES_GRID) || sym_find(sym_atom(guard->condition)->a, ATOM_LOAD)))
            return true;
    }
    return false;
}

static bool results_are_seen(const Trace *trace, const Event *launch)
{
    for (const Event *event = launch; event < trace->events.items + trace->events.count; event++)
        if (event->kind == EVENT_TOUCH || (event->kind == EVENT_TRANSFER && !event->transfer->is_fill &&
                                           event->transfer->direction != DIRECTION_HOST_TO_DEVICE))
            return true;
    return !callee_is_main(trace->root);
}

// The kernel itself gives the buffer no value that is not made from the buffer's own.
static FreshRead judge_read(const KernelRun *run, const Step *read, const Object *buffer)
{
    FreshRead fresh = {buffer, read, .accumulates = read->kind == STEP_ATOMIC,
                       .is_used = read->kind == STEP_ATOMIC};
    vec_each (step, &run->steps) {
        if (!step_is_access(step) || step == read)
            continue;
        bool hits = may_hit(step->address, buffer);
        if (step < read && hits && (step->kind != STEP_LOAD || object_of(step->address) == buffer))
            return (FreshRead){0};
        if (step->kind == STEP_LOAD || (!hits && fresh.is_used))
            continue;
        bool is_derived = is_read_from(step->stored, buffer);
        if (hits && step->kind == STEP_STORE && !is_derived)
            return (FreshRead){0};
        fresh.accumulates |= hits;
        fresh.is_used |= is_derived || is_read_from(step->address, buffer);
    }
    return fresh;
}

FreshRead find_fresh_read(const Trace *trace, const Event *event, const Step *previous)
{
    const KernelRun *run = event->launch->run;
    const Object *last = NULL;
    for (size_t i = previous ? (size_t)(previous - run->steps.items) + 1 : 0; run && i < run->steps.count;
         i++) {
        const Step *step = &run->steps.items[i];
        const Object *buffer = step->kind == STEP_LOAD || (step->kind == STEP_ATOMIC && !step->replaces)
                                   ? object_of(step->address)
                                   : NULL;
        if (buffer == last || !is_device_allocation(buffer))
            continue;
        last = buffer;
        if (!is_fresh(trace, event, buffer) || depends_on_flag(step))
            continue;
        FreshRead fresh = judge_read(run, step, buffer);
        fresh.is_used = fresh.is_used && results_are_seen(trace, event);
        if (fresh.buffer)
            return fresh;
    }
    return (FreshRead){0};
}
