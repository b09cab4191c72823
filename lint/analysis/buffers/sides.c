#include "analysis/buffers/sides.h"

#include "analysis/device/kernel.h"

typedef enum {
    SIDE_EITHER, // or not known
    SIDE_HOST,
    SIDE_DEVICE,
} Side;

// A class's own `operator new` may hand out any kind of memory.
static bool may_have_own_allocator(Site created)
{
    const Type *type = site_type(created);
    const Type *element = unit_type(created.unit, type->element);
    if (created.node->kind == NODE_NEW)
        return (created.node->flags & NODE_OWN_ALLOCATOR) || element->kind == TYPE_UNKNOWN;
    // What std::make_unique returns.
    element = element->kind == TYPE_ARRAY ? unit_type(created.unit, element->element) : element;
    return !is_number(element);
}

bool is_plain_host_memory(const Object *object)
{
    if (!object_is_pageable(object) || (object->flags & OBJECT_MAY_BE_REGISTERED))
        return false;
    if (object->kind != OBJECT_HEAP || object->origin)
        return true;
    bool is_vector = object->element_size && object->created.site.node->kind != NODE_NEW;
    return !is_in_kernel(object->created) && (is_vector || !may_have_own_allocator(object->created.site));
}

bool is_plain_host_slot(const Slot *slot)
{
    return slot && slot->kind == OBJECT_HEAP && !slot->is_lent && !slot->is_copied;
}

bool is_symbol(const Object *object)
{
    return object && object->kind == OBJECT_DEVICE && (object->flags & OBJECT_VARIABLE);
}

static Side side_said(const Transfer *transfer, const TransferSide *side)
{
    Direction direction = transfer->direction;
    if (transfer->is_fill || transfer->is_view || direction == DIRECTION_DEVICE_TO_DEVICE ||
        direction == (side == &transfer->source ? DIRECTION_DEVICE_TO_HOST : DIRECTION_HOST_TO_DEVICE))
        return SIDE_DEVICE;
    return direction ? SIDE_HOST : SIDE_EITHER;
}

static bool is_used_on_device(const Event *event, const Object *buffer)
{
    if (event->kind == EVENT_KERNEL)
        vec_each (use, &event->run->uses)
            if (use->object == buffer)
                return true;
    const Transfer *copy = event->kind == EVENT_TRANSFER ? event->transfer : NULL;
    return copy && ((object_of(copy->source.pointer.value.sym) == buffer &&
                     side_said(copy, &copy->source) == SIDE_DEVICE) ||
                    (object_of(copy->destination.pointer.value.sym) == buffer &&
                     side_said(copy, &copy->destination) == SIDE_DEVICE));
}

// An earlier kernel or copy, on every path to the event, that takes the caller's buffer for the device's.
static const Event *earlier_use_on_device(const Trace *trace, const Event *event, const Object *buffer)
{
    for (const Event *earlier = trace->events.items; earlier < event; earlier++)
        if (is_used_on_device(earlier, buffer) &&
            guards_common(earlier->guards, event->guards) == earlier->guards)
            return earlier;
    return NULL;
}

// Where the memory lies. What shows that goes to `misplaced`.
static Side side_of(const Trace *trace, const TransferSide *side, Misplaced *misplaced)
{
    const Object *object = object_of(side->pointer.value.sym);
    if (side->is_array || object_is_on_device(object))
        return SIDE_DEVICE;
    if (!object || object->kind != OBJECT_FOREIGN)
        return is_plain_host_memory(object) ? SIDE_HOST : SIDE_EITHER;
    misplaced->slot = slot_named_by(trace, side->pointer.site);
    if (misplaced->slot && misplaced->slot->kind == OBJECT_DEVICE)
        return SIDE_DEVICE;
    return is_plain_host_slot(misplaced->slot) ? SIDE_HOST : SIDE_EITHER;
}

static Direction direction_between(const Trace *trace, const Transfer *transfer)
{
    static const Direction directions[2][2] = {{DIRECTION_HOST_TO_HOST, DIRECTION_HOST_TO_DEVICE},
                                               {DIRECTION_DEVICE_TO_HOST, DIRECTION_DEVICE_TO_DEVICE}};
    Side from = side_of(trace, &transfer->source, &(Misplaced){0});
    Side to = side_of(trace, &transfer->destination, &(Misplaced){0});
    return from && to ? directions[from == SIDE_DEVICE][to == SIDE_DEVICE] : DIRECTION_UNKNOWN;
}

static Misplaced judge_side(const Trace *trace, const Transfer *transfer, const TransferSide *side)
{
    const Object *buffer = object_of(side->pointer.value.sym);
    Misplaced misplaced = {MISPLACED_NONE, buffer, side->pointer.site,
                           .is_source = side == &transfer->source};
    if (!buffer || side->is_symbol)
        return misplaced;
    Side said = side_said(transfer, side);
    Side real = said ? side_of(trace, side, &misplaced) : SIDE_EITHER;
    if (!side->is_array && (buffer->kind == OBJECT_ARRAY || is_array_handle(side->pointer.site)))
        misplaced.kind = MISPLACED_ARRAY;
    else if (is_symbol(buffer))
        misplaced.kind = MISPLACED_SYMBOL;
    else if (real && real != said)
        misplaced.kind = MISPLACED_COPY;
    misplaced.is_on_device = real == SIDE_DEVICE;
    misplaced.due = misplaced.kind ? direction_between(trace, transfer) : DIRECTION_UNKNOWN;
    return misplaced;
}

// Nothing is known of either buffer, but the program has just used the "host's" one on the device, and not
// the other.
static Misplaced judge_by_use(const Trace *trace, const Event *event)
{
    const Transfer *copy = event->transfer;
    bool is_upload = copy->direction == DIRECTION_HOST_TO_DEVICE;
    const TransferSide *host = is_upload ? &copy->source : &copy->destination;
    const Object *buffer = object_of(host->pointer.value.sym);
    const Object *other = object_of((is_upload ? copy->destination : copy->source).pointer.value.sym);
    if ((!is_upload && copy->direction != DIRECTION_DEVICE_TO_HOST) || !copy->kind.site.node || !buffer ||
        !other || buffer->kind != OBJECT_FOREIGN || other->kind != OBJECT_FOREIGN ||
        slot_named_by(trace, host->pointer.site))
        return (Misplaced){0};
    const Event *use = earlier_use_on_device(trace, event, buffer);
    if (!use || earlier_use_on_device(trace, event, other))
        return (Misplaced){0};
    return (Misplaced){MISPLACED_COPY,        buffer, host->pointer.site, .use = use, .is_on_device = true,
                       .is_source = is_upload};
}

Misplaced judge_transfer(const Trace *trace, const Event *event)
{
    const Transfer *transfer = event->transfer;
    Misplaced misplaced = judge_side(trace, transfer, &transfer->source);
    misplaced = misplaced.kind ? misplaced : judge_side(trace, transfer, &transfer->destination);
    return misplaced.kind ? misplaced : judge_by_use(trace, event);
}

static bool takes_for_host(const Transfer *copy, const Object *buffer)
{
    return (object_of(copy->source.pointer.value.sym) == buffer &&
            side_said(copy, &copy->source) == SIDE_HOST) ||
           (object_of(copy->destination.pointer.value.sym) == buffer &&
            side_said(copy, &copy->destination) == SIDE_HOST);
}

bool has_right_alternative(const Trace *trace, const Event *event, const Object *buffer)
{
    bool is_host = object_is_pageable(buffer);
    for (const Event *other = trace->events.items; event->guards && other <= &vec_last(&trace->events);
         other++) {
        bool is_right = is_host ? other->kind == EVENT_TRANSFER && takes_for_host(other->transfer, buffer)
                                : is_used_on_device(other, buffer);
        if (is_right && are_alternatives(trace->symbols, event, other))
            return true;
    }
    return false;
}
