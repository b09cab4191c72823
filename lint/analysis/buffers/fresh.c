#include "analysis/buffers/fresh.h"

#include "analysis/device/kernel.h"
#include "ir/program.h"

// Managed memory is not cleared either, but a record in it may have been constructed in place.
static bool starts_unset(const Object *object)
{
    return is_device_allocation(object) || (object && object->kind == OBJECT_MANAGED && object->origin &&
                                            is_number(allocated_type(object->origin->output)));
}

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
    if (event->kind == EVENT_TOUCH)
        return event->touch->use.object == buffer && event->touch->use.writes;
    if (event->kind == EVENT_WORK && event->work->kind != WORK_COPY && event->work->kind != WORK_FILL)
        return !event->work->run && event->work->kind != WORK_MARKER && buffer->origin->is_kept;
    if (event->kind == EVENT_KERNEL)
        vec_each (step, &event->run->steps)
            if (step_is_access(step) && step->kind != STEP_LOAD && may_hit(step->address, buffer))
                return true;
    return false;
}

// Whether the trace shows all that happens to the buffer before the event, and in its order.
static bool is_followed(const Trace *trace, const Event *event, const Object *buffer)
{
    // The host may write managed memory through any pointer that the walk has lost track of.
    if (buffer->origin->unseen_writes_from <= (size_t)(event - trace->events.items) ||
        (buffer->kind == OBJECT_MANAGED && buffer->origin->is_kept))
        return false;
    // Without its first trips, a loop does not show what comes before what.
    for (const Loop *loop = event->loop; loop; loop = loop->outer)
        if (!loop->first_trips && loop->condition)
            return false;
    return true;
}

static bool is_fresh(const Trace *trace, const Event *launch, const Object *buffer)
{
    const Event *own = &trace->events.items[launch->launch->run->position];
    const Event *allocation = &trace->events.items[buffer->origin->position];
    if (own < allocation || !is_followed(trace, launch, buffer) ||
        !value_identical(memory_contents(own->memory, buffer), buffer->initial))
        return false;
    for (const Event *event = allocation; event < launch; event++)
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

// A flag such as `beta != 0` or `k > 0` is how a kernel is told that there is something to read. A counter
// needs a first value whatever decides that it counts.
static bool depends_on_flag(const Step *read)
{
    for (const Guard *guard = read->kind == STEP_ATOMIC ? NULL : read->guards; guard; guard = guard->outer) {
        unsigned varies = sym_varies(guard->condition);
        if (guard->kind != GUARD_LOOP && guard->kind != GUARD_AFTER_EXIT &&
            (!(varies & VARIES_GRID) || sym_find(sym_atom(guard->condition)->a, ATOM_LOAD)))
            return true;
    }
    return false;
}

typedef VEC(const Object *) Objects;

static bool is_among(const Objects *objects, const Object *object)
{
    vec_each (known, objects)
        if (*known == object)
            return true;
    return false;
}

// Adds what the work writes to the results, if it is the first or takes one of them.
static void follow_results(Arena *arena, Objects *results, const Work *work, bool is_first)
{
    bool takes_result = is_first;
    vec_each (operand, &work->operands)
        takes_result |= is_among(results, operand->object);
    vec_each (operand, &work->operands)
        if (takes_result && operand->may_write && !is_among(results, operand->object))
            vec_push(arena, results, operand->object);
}

// As opposed to a benchmark's, which go with their buffers.
static bool results_are_seen(const Trace *trace, const Work *first)
{
    Objects results = {0};
    for (const Event *event = event_of_work(trace, first); event <= &vec_last(&trace->events); event++) {
        if (event->kind == EVENT_WORK)
            follow_results(trace->arena, &results, event->work, event->work == first);
        if (event->kind == EVENT_TOUCH && is_among(&results, event->touch->use.object))
            return true;
        if (event->kind == EVENT_TRANSFER && event->transfer->direction != DIRECTION_DEVICE_TO_DEVICE &&
            !event->transfer->is_fill &&
            is_among(&results, object_of(event->transfer->source.pointer.value.sym)))
            return true;
    }
    vec_each (result, &results)
        if (!(*result)->origin || ((*result)->origin->is_kept && !callee_is_main(trace->root)))
            return true;
    return false;
}

// A warm-up adds into a buffer that is then cleared for the run that counts.
static bool is_overwritten_unread(const Trace *trace, const Event *launch, const Object *buffer)
{
    for (const Event *event = launch; event <= &vec_last(&trace->events); event++) {
        if (event->kind == EVENT_TRANSFER &&
            event->transfer->destination.pointer.value.sym == buffer->address)
            return true;
        if (event->kind == EVENT_TOUCH && event->touch->use.object == buffer)
            return false;
        if (event->kind != EVENT_WORK || event->work->place.site.node == launch->place.site.node)
            continue;
        vec_each (operand, &event->work->operands)
            if (operand->object == buffer)
                return false;
    }
    return false;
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
        if (buffer == last || !starts_unset(buffer))
            continue;
        last = buffer;
        if (!is_fresh(trace, event, buffer) || depends_on_flag(step))
            continue;
        FreshRead fresh = judge_read(run, step, buffer);
        fresh.is_used = fresh.is_used && event->launch->work &&
                        results_are_seen(trace, event->launch->work) &&
                        !(fresh.accumulates && is_overwritten_unread(trace, event, buffer));
        if (fresh.buffer)
            return fresh;
    }
    return (FreshRead){0};
}

// `if (data[i] < 0) *found = 1;`
static bool raises_flag(const Step *step, const Object *buffer)
{
    if (step->kind != STEP_STORE || step->address != buffer->address || !sym_is_constant(step->stored))
        return false;
    for (const Guard *guard = step->guards; guard; guard = guard->outer)
        if (guard->kind == GUARD_BRANCH && depends_on_kind(guard->condition, ATOM_LOAD) &&
            (sym_varies(guard->condition) & VARIES_THREAD))
            return true;
    return false;
}

// Adds the kernel's stores to the flag. False if it writes the buffer in another way.
static bool only_raises(const KernelRun *run, FreshDownload *fresh)
{
    vec_each (step, &run->steps) {
        if (!step_writes(step) || !may_hit(step->address, fresh->buffer))
            continue;
        if (!raises_flag(step, fresh->buffer) || (fresh->flag && fresh->flag->stored != step->stored))
            return false;
        fresh->flag = step;
    }
    return true;
}

FreshDownload find_fresh_download(const Trace *trace, const Event *event)
{
    FreshDownload fresh = {object_of(event->transfer->source.pointer.value.sym)};
    if (event->transfer->direction != DIRECTION_DEVICE_TO_HOST || !is_device_allocation(fresh.buffer) ||
        !is_followed(trace, event, fresh.buffer))
        return (FreshDownload){0};
    // With no kernel since the allocation, it is the copy itself that the program is after.
    bool has_kernel = false;
    for (const Event *earlier = &trace->events.items[fresh.buffer->origin->position]; earlier < event;
         earlier++) {
        bool is_download = earlier->kind == EVENT_TRANSFER &&
                           object_of(earlier->transfer->source.pointer.value.sym) == fresh.buffer;
        if (is_download || (earlier->kind == EVENT_KERNEL ? !only_raises(earlier->run, &fresh)
                                                          : may_write(earlier, fresh.buffer)))
            return (FreshDownload){0};
        has_kernel |=
            earlier->kind == EVENT_LAUNCH && guards_common(earlier->guards, event->guards) == earlier->guards;
    }
    return has_kernel || fresh.flag ? fresh : (FreshDownload){0};
}
