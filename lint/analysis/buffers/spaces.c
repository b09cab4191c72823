#include "analysis/buffers/sides.h"

#include "analysis/pitch/blame.h"
#include "analysis/pitch/sizes.h"
#include "analysis/symbolic/search.h"

static SearchStep find_pageable_access(const Atom *atom, void *context)
{
    (void)context;
    return atom->kind == ATOM_OPAQUE && atom->number == DEVICE_READS_PAGEABLE_MEMORY ? SEARCH_FOUND
                                                                                     : SEARCH_OPERANDS;
}

static bool asked_for_pageable_access(const Guard *guards)
{
    for (; guards; guards = guards->outer)
        if (search_atoms(guards->condition, find_pageable_access, NULL))
            return true;
    return false;
}

// The last thing that wrote to the device's struct before the launch, if that was an upload of all of it.
static const Event *last_upload(const Trace *trace, const Event *launch, const Object *record)
{
    const Event *first = &trace->events.items[record->origin->position];
    for (const Event *event = launch; event-- > first;) {
        if (event->kind == EVENT_TRANSFER &&
            object_of(event->transfer->destination.pointer.value.sym) == record)
            return event->transfer->destination.pointer.value.sym == record->address &&
                           event->transfer->direction == DIRECTION_HOST_TO_DEVICE
                       ? event
                       : NULL;
        if (event->kind == EVENT_WORK && event->work->kind == WORK_KERNEL &&
            event->work != launch->launch->work)
            vec_each (use, &event->work->uses)
                if (use->object == record && use->writes)
                    return NULL;
    }
    return NULL;
}

// The kernel follows a pointer that it loads from a struct or a table on the device.
static Misplaced follow_member(const Trace *trace, const Event *event, const Step *step, const Object *target)
{
    Symbols *s = trace->symbols;
    const Atom *load = sym_atom_of_kind(sym_atom(target->address)->a, ATOM_LOAD);
    const Object *record = load ? object_of(load->a) : NULL;
    if (!record || !is_device_allocation(record) ||
        record->origin->unseen_writes_from < event->launch->run->position)
        return (Misplaced){0};
    const Event *upload = last_upload(trace, event, record);
    for (const Step *earlier = event->launch->run->steps.items; upload && earlier < step; earlier++)
        if (earlier->kind == STEP_STORE &&
            (earlier->address == load->a || !sym_atom_of_kind(load->a, ATOM_FIELD)) &&
            object_of(earlier->address) == record)
            upload = NULL;
    if (!upload)
        return (Misplaced){0};
    const Sym *on_host = sym_substitute(s, sym_at_start(s, load->a), sym_atom(record->address),
                                        upload->transfer->source.pointer.value.sym);
    const Object *buffer = object_of(memory_load(s, upload->memory, on_host).sym);
    const Argument *argument = argument_leading_to(event->launch, record);
    if (!is_plain_host_memory(buffer) || !argument)
        return (Misplaced){0};
    return (Misplaced){MISPLACED_HOST_MEMORY, buffer, argument->site, step, upload};
}

static Misplaced judge_access(const Trace *trace, const Event *event, const Step *step, const Object *buffer)
{
    if (buffer->kind == OBJECT_FOREIGN) {
        const Argument *given = argument_leading_to(event->launch, buffer);
        const Slot *slot = given && !given->value.parts ? slot_named_by(trace, given->site) : NULL;
        return slot && is_plain_host_slot(slot)
                   ? (Misplaced){MISPLACED_HOST_MEMORY, buffer, given->site, step, .slot = slot}
                   : follow_member(trace, event, step, buffer);
    }
    if (!is_symbol(buffer) && buffer->kind != OBJECT_ARRAY && !is_plain_host_memory(buffer))
        return (Misplaced){0};
    const Argument *argument = argument_leading_to(event->launch, buffer);
    MisplacedKind kind = buffer->kind == OBJECT_ARRAY ? MISPLACED_ARRAY : MISPLACED_HOST_MEMORY;
    if (argument)
        return (Misplaced){is_symbol(buffer) ? MISPLACED_SYMBOL : kind, buffer, argument->site, step};
    // A lambda's capture.
    return (Misplaced){buffer->kind == OBJECT_HEAP ? kind : MISPLACED_NONE, buffer, .access = step};
}

static Misplaced judge_references(const Launch *launch)
{
    Callee kernel = launch->kernel;
    for (size_t i = 0; i < launch->arguments.count && i < kernel.function->parameter_count; i++) {
        Argument argument = launch->arguments.items[i];
        const Object *object = object_of(argument.value.sym);
        VariableId parameter = unit_parameter(kernel.unit, kernel.function, i);
        if (unit_type(kernel.unit, kernel.unit->variables.items[parameter].type)->kind == TYPE_REFERENCE &&
            (argument.site.node->flags & NODE_BY_REFERENCE) && is_plain_host_memory(object) &&
            count_uses(callee_body(kernel), parameter, false))
            return (Misplaced){MISPLACED_REFERENCE, object, argument.site};
    }
    return (Misplaced){0};
}

static Misplaced judge_launch(const Trace *trace, const Event *event)
{
    const Object *last = NULL;
    if (!event->launch->run)
        return (Misplaced){0};
    vec_each (step, &event->launch->run->steps) {
        const Object *buffer = step_is_access(step) ? object_of(step->address) : NULL;
        if (!buffer || buffer == last)
            continue;
        last = buffer;
        Misplaced misplaced = judge_access(trace, event, step, buffer);
        if (misplaced.kind &&
            (misplaced.kind != MISPLACED_HOST_MEMORY || !asked_for_pageable_access(event->guards)))
            return misplaced;
    }
    return asked_for_pageable_access(event->guards) ? (Misplaced){0} : judge_references(event->launch);
}

// `cudaMalloc((void **)values, ...)`. An integer as wide as a pointer is the driver's type for one.
static Misplaced judge_output(const Object *buffer)
{
    Site output = buffer->origin->output;
    if (!output.node || addressed(output).node)
        return (Misplaced){0};
    const Type *target =
        unit_type(output.unit, unit_type(output.unit, without_casts(output.node)->type)->element);
    bool is_data = is_number(target) && (target->kind == TYPE_REAL || target->size < (int64_t)sizeof(void *));
    return (Misplaced){is_data ? MISPLACED_OUTPUT : MISPLACED_NONE, buffer, output};
}

static Misplaced judge_library_call(const Event *event)
{
    Argument given = event->work->host_buffer;
    const Object *buffer = object_of(given.value.sym);
    bool is_misplaced = is_plain_host_memory(buffer) && !asked_for_pageable_access(event->guards);
    return (Misplaced){is_misplaced ? MISPLACED_HOST_MEMORY : MISPLACED_NONE, buffer, given.site};
}

// `std::reduce(std::execution::par, ...)` may be compiled for the GPU.
static bool has_execution_policy(Site call)
{
    if (call.node->kind != NODE_CALL || !call.node->child_count)
        return false;
    const Type *first = unit_type(call.unit, child(call.node, 0)->type);
    first = first->kind == TYPE_POINTER ? unit_type(call.unit, first->element) : first;
    return strstr(unit_string(call.unit, first->name), "execution::");
}

// One loop over a buffer is one mistake.
static Misplaced judge_touch(const Trace *trace, const Event *event)
{
    const Object *buffer = event->touch->use.object;
    if (buffer->kind != OBJECT_DEVICE || is_symbol(buffer) || has_execution_policy(event->place.site) ||
        (event->touch->kind != TOUCH_READ && event->touch->kind != TOUCH_WRITE))
        return (Misplaced){0};
    for (const Event *earlier = trace->events.items; earlier < event; earlier++)
        if (earlier->kind == EVENT_TOUCH && earlier->touch->use.object == buffer &&
            earlier->place.statement == event->place.statement)
            return (Misplaced){0};
    return (Misplaced){MISPLACED_DEVICE_MEMORY, buffer};
}

static Misplaced judge_event(const Trace *trace, const Event *event)
{
    switch (event->kind) {
    case EVENT_LAUNCH:
        return judge_launch(trace, event);
    case EVENT_WORK:
        return judge_library_call(event);
    case EVENT_TOUCH:
        return judge_touch(trace, event);
    case EVENT_NEW_BUFFER:
        return judge_output(event->buffer);
    default:
        return judge_transfer(trace, event);
    }
}

Misplaced find_misplaced(const Trace *trace, const Event *event)
{
    Misplaced misplaced = judge_event(trace, event);
    bool is_of_sides = misplaced.kind == MISPLACED_DEVICE_MEMORY || misplaced.kind == MISPLACED_COPY;
    return is_of_sides && has_right_alternative(trace, event, misplaced.buffer) ? (Misplaced){0} : misplaced;
}
