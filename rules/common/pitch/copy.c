// Diagnoses a transfer in stages, from the most specific cause to the plain fact of an overrun.
#include "rules/common/pitch/copy.h"

const Side *other_side(const Copy *copy, const Side *side)
{
    return copy->side_count == 2 ? &copy->sides[side == copy->sides] : NULL;
}

const char *side_role(const Copy *copy, const Side *side, const char *what)
{
    return text_format(copy->check->scratch, "%s%s", side->name, what);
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
        .element_size = given->is_array && (!buffer || !buffer->allocation)
                            ? 0
                            : element_size_at(copy->symbols, given->pointer),
        .is_on_host = transfer->direction == host_direction,
    };
}

static Copy prepare(const Check *check, const Event *event)
{
    Symbols *s = check->symbols;
    const Transfer *transfer = event->transfer;
    Copy copy = {check,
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

static bool holds_rows(Site pointer)
{
    if (!pointer.node)
        return false;
    const Type *element = pointee_type(pointer);
    return element->kind == TYPE_POINTER ||
           (element->is_library && text_equal(unit_string(pointer.unit, element->name), "std::vector"));
}

// A table may have passed through `void *` since it was allocated.
static bool is_table(const Side *side)
{
    Argument pointer = side->given->pointer;
    if (side->given->is_array || (side->buffer && side->buffer->allocation) || !pointer.site.node)
        return false;
    const Node *node = without_casts(pointer.site.node);
    if (node->kind == NODE_ADDRESS && child(node, 0)->kind != NODE_DEREFERENCE)
        return false;
    return holds_rows(pointer.site) ||
           (pointee_type(pointer.site)->kind == TYPE_VOID && holds_rows(pointer.value.assigned));
}

// Pointers may be the very data that is copied, so the sizes must show that they are not.
static Fault diagnose_row_table(const Copy *copy, const Side *side)
{
    if (!is_table(side) || !copy->width)
        return (Fault){0};
    Symbols *s = copy->symbols;
    const Transfer *transfer = copy->transfer;
    const Side *other = other_side(copy, side);
    const Sym *size = side->buffer ? side->buffer->size : NULL;
    const Sym *bytes = sym_multiply(s, copy->width, copy->rows);
    int64_t unit = transfer->width.value.size_factor;
    bool is_too_small = size && exceeds(s, bytes, size);
    bool counts_other_things = unit > 0 && unit % (int64_t)sizeof(void *) != 0;
    bool meets_numbers = false;
    if (other && other->given->pointer.site.node) {
        TypeKind kind = pointee_type(other->given->pointer.site)->kind;
        meets_numbers = other->given->is_array || kind == TYPE_REAL;
    }
    bool is_matrix = is_too_small || counts_other_things || meets_numbers;
    if (transfer->dimensions == 1) // a flat copy of one row or less is no copy of a matrix
        is_matrix = is_too_small && (counts_other_things || meets_numbers || !whole_ratio(s, bytes, size));
    return is_matrix ? (Fault){CAUSE_ROW_TABLE, .given = side->given->pointer, .buffer = side->given->pointer}
                     : (Fault){0};
}

static Fault on_either_side(const Copy *copy, Fault (*diagnose)(const Copy *, const Side *))
{
    Fault fault = {0};
    for (size_t i = 0; !fault.cause && i < copy->side_count; i++)
        fault = diagnose(copy, &copy->sides[i]);
    return fault;
}

Fault diagnose_transfer(const Check *check, const Event *event)
{
    Copy copy = prepare(check, event);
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
