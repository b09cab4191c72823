// Conditions. Every comparison is normalised to `x > 0`, `x == 0` or `x != 0`, and negation is
// pushed inwards, so that a condition and its opposite are recognised wherever they recur.
#include "analysis/symbolic/sym.h"

static bool is_condition(const Atom *atom)
{
    return atom && atom->kind >= ATOM_POSITIVE && atom->kind <= ATOM_OR;
}

static const Sym *positive(Symbols *s, const Sym *a)
{
    if (a->range.low > 0 || a->range.high <= 0)
        return sym_constant(s, a->range.low > 0);
    return sym_intern_atom(s, (Atom){a, .kind = ATOM_POSITIVE});
}

static const Sym *compare_with_zero(Symbols *s, AtomKind kind, const Sym *a)
{
    if (sym_is_constant(a) || a->range.low > 0 || a->range.high < 0)
        return sym_constant(s, sym_is(a, 0) == (kind == ATOM_ZERO));
    if (a->terms[0].coefficient < 0)
        a = sym_scale(s, a, -1);
    // A condition compared with 0 or 1, as in `ready == true`.
    const Sym *variable = sym_offset(s, a, a->constant == -1);
    if (is_condition(sym_atom(variable)))
        return (kind == ATOM_NONZERO) == (variable == a) ? variable : sym_not(s, variable);
    const Atom *select = a->count == 1
                             ? sym_atom_of_kind(sym_subtract(s, a, sym_constant(s, a->constant)), ATOM_SELECT)
                             : NULL;
    if (select && sym_is_constant(select->b) && sym_is_constant(select->c))
        return sym_select(s, select->a, compare_with_zero(s, kind, sym_offset(s, select->b, a->constant)),
                          compare_with_zero(s, kind, sym_offset(s, select->c, a->constant)));
    return sym_intern_atom(s, (Atom){a, .kind = kind});
}

const Sym *sym_truth(Symbols *s, const Sym *a)
{
    return is_condition(sym_atom(a)) ? a : compare_with_zero(s, ATOM_NONZERO, a);
}

const Sym *sym_less(Symbols *s, const Sym *a, const Sym *b)
{
    return positive(s, sym_subtract(s, b, a));
}

const Sym *sym_equal(Symbols *s, const Sym *a, const Sym *b)
{
    return compare_with_zero(s, ATOM_ZERO, sym_subtract(s, a, b));
}

// `number` counts the comparisons inside. Past a few dozen nothing is decided any more, and
// negating would take ever longer.
static const Sym *connect(Symbols *s, AtomKind kind, const Sym *a, const Sym *b)
{
    enum {
        MOST_COMPARISONS = 32,
    };
    int64_t size = sym_atom(a)->number + sym_atom(b)->number + 1;
    if (size > MOST_COMPARISONS)
        return sym_truth(s, sym_derived(s, a, b));
    return sym_intern_atom(s, (Atom){a, b, .number = size, .kind = kind});
}

static const Sym *negate(Symbols *s, const Atom *atom)
{
    switch (atom->kind) {
    case ATOM_POSITIVE:
        return positive(s, sym_subtract(s, sym_constant(s, 1), atom->a));
    case ATOM_ZERO:
    case ATOM_NONZERO:
        return sym_intern_atom(s,
                               (Atom){atom->a, .kind = atom->kind == ATOM_ZERO ? ATOM_NONZERO : ATOM_ZERO});
    default: {
        const Sym *first = sym_not(s, atom->a);
        const Sym *second = sym_not(s, atom->b);
        if (sym_is_constant(first) || sym_is_constant(second))
            return atom->kind == ATOM_AND ? sym_or(s, first, second) : sym_and(s, first, second);
        return connect(s, atom->kind == ATOM_AND ? ATOM_OR : ATOM_AND, first, second);
    }
    }
}

const Sym *sym_not(Symbols *s, const Sym *a)
{
    Atom *atom = sym_atom(a);
    if (!is_condition(atom))
        return compare_with_zero(s, ATOM_ZERO, a);
    if (!atom->opposite)
        atom->opposite = negate(s, atom);
    return atom->opposite;
}

static const Sym *combine(Symbols *s, AtomKind kind, const Sym *a, const Sym *b)
{
    int64_t neutral = kind == ATOM_AND;
    a = sym_truth(s, a);
    b = sym_truth(s, b);
    if (sym_is(a, neutral) || a == b)
        return b;
    if (sym_is(b, neutral))
        return a;
    if (sym_is_constant(a) || sym_is_constant(b) || a == sym_not(s, b))
        return sym_constant(s, !neutral);
    return connect(s, kind, a, b);
}

const Sym *sym_and(Symbols *s, const Sym *a, const Sym *b)
{
    return combine(s, ATOM_AND, a, b);
}

const Sym *sym_or(Symbols *s, const Sym *a, const Sym *b)
{
    return combine(s, ATOM_OR, a, b);
}

const Sym *sym_select(Symbols *s, const Sym *condition, const Sym *then, const Sym *otherwise)
{
    condition = sym_truth(s, condition);
    if (then == otherwise || sym_is_constant(condition))
        return sym_is(condition, 0) ? otherwise : then;
    if (sym_is(then, 1) && sym_is(otherwise, 0))
        return condition;
    if (sym_is(then, 0) && sym_is(otherwise, 1))
        return sym_not(s, condition);
    // Two places in one buffer are still that buffer.
    const Atom *base = sym_base(then);
    if (base && base == sym_base(otherwise))
        return sym_add(s, base->sym,
                       sym_select(s, condition, sym_subtract(s, then, base->sym),
                                  sym_subtract(s, otherwise, base->sym)));
    return sym_intern_atom(s, (Atom){condition, then, otherwise, .kind = ATOM_SELECT});
}

// Whether `a - sign * b` is a constant, which goes to `gap`. It builds nothing, since every
// branch asks this of every condition that leads to it.
static bool differ_by_constant(const Sym *a, const Sym *b, int64_t sign, int64_t *gap)
{
    if (a->count != b->count)
        return false;
    for (size_t i = 0; i < a->count; i++) {
        int64_t scaled;
        if (__builtin_mul_overflow(b->terms[i].coefficient, sign, &scaled) ||
            a->terms[i].coefficient != scaled ||
            memcmp((const void *)a->terms[i].factors, (const void *)b->terms[i].factors,
                   sizeof a->terms[i].factors) != 0)
            return false;
    }
    return !(sign > 0 ? __builtin_sub_overflow(a->constant, b->constant, gap)
                      : __builtin_add_overflow(a->constant, b->constant, gap));
}

static bool comparison_implies(const Atom *fact, const Atom *claim)
{
    for (int64_t sign = 1; fact->kind != ATOM_NONZERO && sign >= -1; sign -= 2) {
        int64_t gap;
        if (!differ_by_constant(claim->a, fact->a, sign, &gap))
            continue;
        Range known = fact->kind == ATOM_ZERO ? (Range){0, 0} : (Range){1, INT64_MAX};
        Range value = range_add(range_multiply(known, (Range){sign, sign}), (Range){gap, gap});
        if (claim->kind == ATOM_ZERO)
            return !value.low && !value.high;
        return value.low > 0 || (claim->kind == ATOM_NONZERO && value.high < 0);
    }
    return false;
}

static bool implies(const Atom *fact, const Atom *claim)
{
    if (fact == claim || !(fact->topics & claim->topics))
        return fact == claim;
    if (claim->kind == ATOM_AND)
        return implies(fact, sym_atom(claim->a)) && implies(fact, sym_atom(claim->b));
    if (fact->kind == ATOM_OR)
        return implies(sym_atom(fact->a), claim) && implies(sym_atom(fact->b), claim);
    if (claim->kind == ATOM_OR)
        return implies(fact, sym_atom(claim->a)) || implies(fact, sym_atom(claim->b));
    if (fact->kind == ATOM_AND)
        return implies(sym_atom(fact->a), claim) || implies(sym_atom(fact->b), claim);
    return comparison_implies(fact, claim);
}

bool sym_implies(Symbols *s, const Sym *fact, const Sym *claim)
{
    (void)s;
    const Atom *given = sym_atom(fact);
    const Atom *wanted = sym_atom(claim);
    return given && wanted ? implies(given, wanted) : fact == claim || sym_is(claim, 1);
}
