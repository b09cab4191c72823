#include "analysis/buffers/spaces.h"

#include "analysis/symbolic/search.h"

typedef enum {
    SIDE_EITHER, // or not known
    SIDE_HOST,
    SIDE_DEVICE,
} Side;

// A class's own `operator new` may hand out any kind of memory, and then there is no origin.
static bool is_plain_host_memory(const Object *object)
{
    if (!object_is_pageable(object) || (object->flags & OBJECT_MAY_BE_REGISTERED))
        return false;
    return object->kind != OBJECT_HEAP || object->origin ||
           (object->element_size && object->created.site.node->kind != NODE_NEW);
}

static bool is_symbol(const Object *object)
{
    return object && object->kind == OBJECT_DEVICE && (object->flags & OBJECT_VARIABLE);
}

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

// The kernel follows a pointer that it loads from a member of a struct on the device.
static Misplaced follow_member(const Trace *trace, const Event *event, const Step *step, const Object *target)
{
    Symbols *s = trace->symbols;
    const Atom *load = sym_atom_of_kind(sym_atom(target->address)->a, ATOM_LOAD);
    const Object *record = load && sym_atom_of_kind(load->a, ATOM_FIELD) ? object_of(load->a) : NULL;
    if (!is_device_allocation(record) || record->origin->unseen_writes_from < event->launch->run->position)
        return (Misplaced){0};
    const Event *upload = last_upload(trace, event, record);
    for (const Step *earlier = event->launch->run->steps.items; upload && earlier < step; earlier++)
        if (earlier->kind == STEP_STORE && earlier->address == load->a)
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
    if (buffer->kind == OBJECT_FOREIGN)
        return follow_member(trace, event, step, buffer);
    if (!is_symbol(buffer) && buffer->kind != OBJECT_ARRAY && !is_plain_host_memory(buffer))
        return (Misplaced){0};
    const Argument *argument = argument_leading_to(event->launch, buffer);
    MisplacedKind kind = buffer->kind == OBJECT_ARRAY ? MISPLACED_ARRAY : MISPLACED_HOST_MEMORY;
    if (argument)
        return (Misplaced){is_symbol(buffer) ? MISPLACED_SYMBOL : kind, buffer, argument->site, step};
    // A lambda's capture.
    return (Misplaced){buffer->kind == OBJECT_HEAP ? kind : MISPLACED_NONE, buffer, .access = step};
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
    return (Misplaced){0};
}

static Side side_of(const TransferSide *side)
{
    const Object *object = object_of(side->pointer.value.sym);
    if (side->is_array || object_is_on_device(object))
        return SIDE_DEVICE;
    return is_plain_host_memory(object) ? SIDE_HOST : SIDE_EITHER;
}

static Direction direction_between(const Transfer *transfer)
{
    const Object *to = object_of(transfer->destination.pointer.value.sym);
    const Object *from = object_of(transfer->source.pointer.value.sym);
    if (!to || !from || to->kind == OBJECT_FOREIGN || from->kind == OBJECT_FOREIGN)
        return DIRECTION_UNKNOWN;
    if (object_is_on_device(from))
        return object_is_on_device(to) ? DIRECTION_DEVICE_TO_DEVICE : DIRECTION_DEVICE_TO_HOST;
    return object_is_on_device(to) ? DIRECTION_HOST_TO_DEVICE : DIRECTION_HOST_TO_HOST;
}

static Misplaced judge_side(const Transfer *transfer, const TransferSide *side)
{
    const Object *buffer = object_of(side->pointer.value.sym);
    bool is_source = side == &transfer->source;
    Misplaced misplaced = {MISPLACED_NONE, buffer, side->pointer.site, .is_source = is_source};
    Direction direction = transfer->direction;
    bool is_said_on_device = transfer->is_fill || transfer->is_view ||
                             direction == DIRECTION_DEVICE_TO_DEVICE ||
                             direction == (is_source ? DIRECTION_DEVICE_TO_HOST : DIRECTION_HOST_TO_DEVICE);
    if (!buffer || side->is_symbol)
        return misplaced;
    if (!side->is_array && (buffer->kind == OBJECT_ARRAY || is_array_handle(side->pointer.site)))
        misplaced.kind = MISPLACED_ARRAY;
    else if (is_symbol(buffer))
        misplaced.kind = MISPLACED_SYMBOL;
    else if ((direction || is_said_on_device) &&
             side_of(side) == (is_said_on_device ? SIDE_HOST : SIDE_DEVICE))
        misplaced.kind = MISPLACED_COPY;
    misplaced.due = direction_between(transfer);
    return misplaced;
}

// One loop over a buffer is one mistake.
static Misplaced judge_touch(const Trace *trace, const Event *event)
{
    const Object *buffer = event->touch->use.object;
    if (!is_device_allocation(buffer) ||
        (event->touch->kind != TOUCH_READ && event->touch->kind != TOUCH_WRITE))
        return (Misplaced){0};
    for (const Event *earlier = &trace->events.items[buffer->origin->position]; earlier < event; earlier++)
        if (earlier->kind == EVENT_TOUCH && earlier->touch->use.object == buffer &&
            earlier->place.statement == event->place.statement)
            return (Misplaced){0};
    return (Misplaced){MISPLACED_DEVICE_MEMORY, buffer};
}

Misplaced find_misplaced(const Trace *trace, const Event *event)
{
    if (event->kind == EVENT_LAUNCH)
        return judge_launch(trace, event);
    if (event->kind == EVENT_TOUCH)
        return judge_touch(trace, event);
    Misplaced source = judge_side(event->transfer, &event->transfer->source);
    return source.kind ? source : judge_side(event->transfer, &event->transfer->destination);
}
