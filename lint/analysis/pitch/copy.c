// Diagnoses a transfer in stages, from the most specific cause to the plain fact of an overrun.
#include "analysis/pitch/copy.h"

const Side *other_side(const Copy *copy, const Side *side)
{
    return copy->side_count == 2 ? &copy->sides[side == copy->sides] : NULL;
}

const char *side_role(const Copy *copy, const Side *side, const char *what)
{
    return text_format(copy->trace->arena, "%s%s", side->name, what);
}

// Behind a pointer to bytes or to void, the sizeof in the pitch tells.
static int64_t element_size_on(Symbols *s, const TransferSide *given)
{
    const Object *object = object_of(size_in(given->pointer));
    if (given->is_array)
        return object && object->kind == OBJECT_ARRAY ? object->element_size : 0;
    int64_t size = element_size_at(s, given->pointer);
    return size <= 1 && sizeof_factor(s, given->pitch) ? sizeof_factor(s, given->pitch) : size;
}

static void add_side(Copy *copy, const TransferSide *given, const char *name, Direction host_direction)
{
    if (!size_in(given->pointer))
        return;
    const Transfer *transfer = copy->transfer;
    Pointer pointer = pointer_of(copy->symbols, size_in(given->pointer));
    const Object *buffer = pointer.in_field ? NULL : pointer.object;
    copy->sides[copy->side_count++] = (Side){
        .given = given,
        .name = transfer->is_fill || transfer->is_view ? "" : name,
        .buffer = buffer,
        .offset = pointer.offset,
        .pitched = pitched_allocation(buffer),
        .array = given->is_array && buffer && buffer->kind == OBJECT_ARRAY ? buffer->allocation : NULL,
        .pitch = size_in(given->pitch),
        .element_size = element_size_on(copy->symbols, given),
        .is_on_host = transfer->direction == host_direction,
    };
}

static Copy prepare(const Trace *trace, const Event *event)
{
    Symbols *s = trace->symbols;
    const Transfer *transfer = event->transfer;
    Copy copy = {trace,
                 s,
                 event,
                 transfer,
                 .height = size_or(s, transfer->height, 1),
                 .depth = size_or(s, transfer->depth, 1)};
    copy.rows = sym_multiply(s, copy.height, copy.depth);
    if (transfer->width_unit)
        copy.width = sym_scale(s, size_in(transfer->width), transfer->width_unit);
    add_side(&copy, &transfer->destination, "destination ", DIRECTION_DEVICE_TO_HOST);
    add_side(&copy, &transfer->source, "source ", DIRECTION_HOST_TO_DEVICE);
    return copy;
}

static Fault on_either_side(const Copy *copy, Fault (*diagnose)(const Copy *, const Side *))
{
    Fault fault = {0};
    for (size_t i = 0; !fault.cause && i < copy->side_count; i++)
        fault = diagnose(copy, &copy->sides[i]);
    return fault;
}

Fault diagnose_transfer(const Trace *trace, const Event *event)
{
    Copy copy = prepare(trace, event);
    Fault fault = on_either_side(&copy, diagnose_row_table);
    if (fault.cause)
        return fault;
    if (copy.transfer->dimensions == 1)
        return on_either_side(&copy, diagnose_flat);
    fault = diagnose_units(&copy);
    if (!fault.cause)
        fault = diagnose_strides(&copy);
    return fault.cause ? fault : on_either_side(&copy, diagnose_bounds);
}
