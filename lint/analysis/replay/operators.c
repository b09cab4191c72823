// Binary operators: the usual conversions, and the arithmetic of pointers.
#include "analysis/replay/machine.h"

static int64_t stride_of(const Machine *m, const Node *node, Datum pointer)
{
    const Unit *unit = m->routine->unit;
    const Type *type = type_at(m, node);
    if (type->kind == TYPE_POINTER || type->kind == TYPE_ARRAY)
        return size_of_type(unit, unit_type(unit, type->element));
    return pointer.stride ? pointer.stride : size_of_type(unit, unit_type(unit, 0));
}

// In a template as it is written, the length of a row may be made up.
static bool has_guessed_rows(const Machine *m, const Node *pointer)
{
    const Type *element = unit_type(m->routine->unit, type_at(m, pointer)->element);
    return element->kind == TYPE_ARRAY && !element->length;
}

static Datum move_pointer(Machine *m, const Node *node, Operator op, size_t side, Datum pointer, Datum count)
{
    const Node *written = child(node, side);
    int64_t stride = stride_of(m, written, pointer);
    if (count.format == FORMAT_POINTER && op == OP_SUBTRACT)
        return datum_calculate(m, OP_DIVIDE, FORMAT_I64, datum_calculate(m, op, FORMAT_I64, pointer, count),
                               datum_integer(stride));
    count = datum_convert(m, count.format == FORMAT_BYTES ? datum_convert(m, count, FORMAT_I32) : count,
                          FORMAT_I64);
    Datum moved = datum_calculate(m, op, FORMAT_POINTER, pointer,
                                  datum_calculate(m, OP_MULTIPLY, FORMAT_I64, count, datum_integer(stride)));
    moved.stride = (uint32_t)stride;
    moved.numbers.doubt |= has_guessed_rows(m, written) ? DOUBT_HIDDEN : 0;
    return moved;
}

Datum compute_operator(Machine *m, const Node *node, Operator op, Datum left, Datum right)
{
    if (op == OP_ADD || op == OP_SUBTRACT) {
        if (left.format == FORMAT_POINTER)
            return move_pointer(m, node, op, 0, left, right);
        if (right.format == FORMAT_POINTER && op == OP_ADD)
            return move_pointer(m, node, op, 1, right, left);
    }
    bool shifts = op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT;
    Format format = format_for_both(left.format, shifts ? left.format : right.format);
    return datum_calculate(m, op, format, datum_convert(m, left, format), datum_convert(m, right, format));
}
