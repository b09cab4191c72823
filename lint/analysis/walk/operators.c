// Arithmetic on values: pointers scale, floating point does not round, and a value keeps track
// of how it was worked out and of the clock readings that it came from.
#include "analysis/walk/walker.h"

#include "analysis/device/extent.h"
#include "analysis/host/clocks.h"

static bool is_pointer(Argument argument)
{
    return type_is_pointer(site_type(argument.site));
}

const Sym *size_of_unsized_type(Walker *w, const void *owner)
{
    return sym_intern_atom(
        w->symbols,
        (Atom){.entity = owner, .kind = ATOM_OPAQUE, .range = {1, INT64_MAX}, .name = "sizeof(T)"});
}

static const Sym *element_size(Walker *w, Argument pointer)
{
    const Type *element = unit_type(pointer.site.unit, site_type(pointer.site)->element);
    if (element->size || element->kind == TYPE_VOID)
        return sym_constant(w->symbols, element->size ? element->size : 1);
    return element->kind == TYPE_UNKNOWN ? size_of_unsized_type(w, pointer.site.unit)
                                         : size_of_unsized_type(w, element);
}

static const Sym *pointer_arithmetic(Walker *w, Operator op, Argument left, Argument right)
{
    Symbols *s = w->symbols;
    if (!is_pointer(left))
        return pointer_arithmetic(w, op, right, left);
    const Sym *size = element_size(w, left);
    if (is_pointer(right))
        return sym_divide(s, sym_subtract(s, left.value.sym, right.value.sym), size);
    return sym_operate(s, op, left.value.sym, sym_multiply(s, right.value.sym, size));
}

static bool is_ordering(Operator op)
{
    return op >= OP_LESS && op <= OP_GREATER_EQUAL;
}

static const Sym *operate(Walker *w, const Node *node, Operator op, Argument left, Argument right)
{
    Symbols *s = w->symbols;
    const Sym *a = left.value.sym;
    const Sym *b = right.value.sym;
    if ((op == OP_ADD || op == OP_SUBTRACT) && (is_pointer(left) || is_pointer(right)))
        return pointer_arithmetic(w, op, left, right);
    if (op == OP_DIVIDE && type_of(w, node)->kind == TYPE_REAL)
        return sym_ratio(s, a, b);
    // Between reals, `a < b` does not mean `a + 1 <= b`, so nothing is concluded from it.
    bool is_real = site_type(left.site)->kind == TYPE_REAL || site_type(right.site)->kind == TYPE_REAL;
    if (is_real && is_ordering(op) && !(sym_is_constant(a) && sym_is_constant(b)))
        return sym_truth(s, sym_intern_atom(s, (Atom){a, b, .number = op, .kind = ATOM_OPERATION}));
    const Sym *result = sym_operate(s, op, a, b);
    if (w->run && is_ordering(op) && sym_is_constant(result))
        note_if_settled(s, w->run, here(w, node), op, a, b);
    return result;
}

Value apply_operator(Walker *w, const Node *node, Operator op, Argument left, Argument right)
{
    Value result = {operate(w, node, op, left, right)};
    follow_size(w, node, op, left, right, &result);
    if (left.value.time || right.value.time)
        result.time = time_operate(w, here(w, node), op, left.value.time, right.value.time);
    if (left.value.has_byte_pitch || right.value.has_byte_pitch)
        follow_pitch(w, node, op, left, right, &result);
    result.computed = (Site){w->frame->unit, node};
    return result;
}

Value truncate_real(Walker *w, Value value)
{
    const Atom *ratio = sym_atom_of_kind(value.sym, ATOM_RATIO);
    if (ratio)
        value.sym = sym_divide(w->symbols, ratio->a, ratio->b);
    else if (sym_find(value.sym, ATOM_RATIO))
        value.sym = sym_derived(w->symbols, value.sym, NULL);
    return value;
}
