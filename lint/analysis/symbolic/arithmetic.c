// The operations that polynomials are not closed under.
#include "analysis/symbolic/sym.h"

#include "ir/unit.h"

static const Sym *atom_of(Symbols *s, AtomKind kind, const Sym *a, const Sym *b)
{
    return sym_intern_atom(s, (Atom){a, b, .kind = kind});
}

static bool is_below(const Sym *a, const Sym *b)
{
    return a->range.low >= 0 && a->range.high < b->range.low;
}

// The terms of `a` that `b` divides, divided. Taking them out leaves a remainder unchanged only
// if neither they nor the rest can be negative.
static const Sym *whole_multiples(Symbols *s, const Sym *a, const Sym *b)
{
    const Sym *quotient = sym_constant(s, 0);
    for (size_t i = 0; i < a->count; i++) {
        const Sym *part = sym_divide_exactly(s, sym_of_term(s, a->terms[i]), b);
        if (part && part->range.low >= 0)
            quotient = sym_add(s, quotient, part);
    }
    return sym_subtract(s, a, sym_multiply(s, quotient, b))->range.low >= 0 ? quotient : sym_constant(s, 0);
}

static bool can_fold(const Sym *a, const Sym *b)
{
    return sym_is_constant(a) && sym_is_constant(b) && b->constant && a->constant != INT64_MIN;
}

const Sym *sym_divide(Symbols *s, const Sym *a, const Sym *b)
{
    if (can_fold(a, b))
        return sym_constant(s, a->constant / b->constant);
    const Sym *exact = sym_divide_exactly(s, a, b);
    if (exact)
        return exact;
    const Sym *whole = whole_multiples(s, a, b);
    const Sym *rest = sym_subtract(s, a, sym_multiply(s, whole, b));
    return is_below(rest, b) ? whole : sym_add(s, whole, atom_of(s, ATOM_DIVIDE, rest, b));
}

const Sym *sym_divide_up(Symbols *s, const Sym *a, const Sym *b)
{
    const Sym *exact = sym_divide_exactly(s, a, b);
    return exact ? exact : sym_divide(s, sym_offset(s, sym_add(s, a, b), -1), b);
}

const Sym *sym_remainder(Symbols *s, const Sym *a, const Sym *b)
{
    if (can_fold(a, b))
        return sym_constant(s, a->constant % b->constant);
    if (sym_divide_exactly(s, a, b))
        return sym_constant(s, 0);
    const Sym *rest = sym_subtract(s, a, sym_multiply(s, whole_multiples(s, a, b), b));
    return is_below(rest, b) ? rest : atom_of(s, ATOM_REMAINDER, rest, b);
}

const Sym *sym_ratio(Symbols *s, const Sym *a, const Sym *b)
{
    const Sym *exact = sym_divide_exactly(s, a, b);
    return exact ? exact : atom_of(s, ATOM_RATIO, a, b);
}

static const Sym *extreme(Symbols *s, AtomKind kind, const Sym *a, const Sym *b)
{
    Range gap = sym_subtract(s, b, a)->range;
    if (gap.low >= 0 || gap.high <= 0)
        return (gap.low >= 0) == (kind == ATOM_MINIMUM) ? a : b;
    return atom_of(s, kind, a, b);
}

const Sym *sym_minimum(Symbols *s, const Sym *a, const Sym *b)
{
    return extreme(s, ATOM_MINIMUM, a, b);
}

const Sym *sym_maximum(Symbols *s, const Sym *a, const Sym *b)
{
    return extreme(s, ATOM_MAXIMUM, a, b);
}

static bool is_low_mask(const Sym *sym)
{
    return sym_is_constant(sym) && sym->constant >= 0 && sym->constant < INT64_MAX &&
           !(sym->constant & (sym->constant + 1));
}

static bool is_boolean(const Sym *sym)
{
    return sym->range.low >= 0 && sym->range.high <= 1;
}

static const Sym *bitwise(Symbols *s, Operator op, const Sym *a, const Sym *b)
{
    if (sym_is_constant(a) && sym_is_constant(b)) {
        if (op == OP_BIT_XOR)
            return sym_constant(s, a->constant ^ b->constant);
        return sym_constant(s, op == OP_BIT_AND ? a->constant & b->constant : a->constant | b->constant);
    }
    if (sym_is_constant(a))
        return bitwise(s, op, b, a);
    if (op == OP_BIT_AND && is_low_mask(b))
        return sym_remainder(s, a, sym_offset(s, b, 1));
    if (op != OP_BIT_AND && sym_is(b, 0))
        return a;
    if (op != OP_BIT_XOR && is_boolean(a) && is_boolean(b))
        return op == OP_BIT_AND ? sym_and(s, a, b) : sym_or(s, a, b);
    return sym_intern_atom(s, (Atom){a, b, .number = op, .kind = ATOM_OPERATION});
}

static const Sym *shift(Symbols *s, Operator op, const Sym *a, const Sym *b)
{
    if (!sym_is_constant(b) || b->constant < 0 || b->constant > 62)
        return sym_intern_atom(s, (Atom){a, b, .number = op, .kind = ATOM_OPERATION});
    const Sym *power = sym_constant(s, INT64_C(1) << b->constant);
    return op == OP_SHIFT_LEFT ? sym_multiply(s, a, power) : sym_divide(s, a, power);
}

const Sym *sym_operate(Symbols *s, int op, const Sym *a, const Sym *b)
{
    switch (op) {
    case OP_ADD:
        return sym_add(s, a, b);
    case OP_SUBTRACT:
        return sym_subtract(s, a, b);
    case OP_MULTIPLY:
        return sym_multiply(s, a, b);
    case OP_DIVIDE:
        return sym_divide(s, a, b);
    case OP_REMAINDER:
        return sym_remainder(s, a, b);
    case OP_SHIFT_LEFT:
    case OP_SHIFT_RIGHT:
        return shift(s, op, a, b);
    case OP_BIT_AND:
    case OP_BIT_OR:
    case OP_BIT_XOR:
        return bitwise(s, op, a, b);
    case OP_LESS:
        return sym_less(s, a, b);
    case OP_GREATER:
        return sym_less(s, b, a);
    case OP_LESS_EQUAL:
        return sym_not(s, sym_less(s, b, a));
    case OP_GREATER_EQUAL:
        return sym_not(s, sym_less(s, a, b));
    case OP_EQUAL:
        return sym_equal(s, a, b);
    case OP_NOT_EQUAL:
        return sym_not(s, sym_equal(s, a, b));
    case OP_AND:
        return sym_and(s, a, b);
    case OP_OR:
        return sym_or(s, a, b);
    default:
        return b;
    }
}
