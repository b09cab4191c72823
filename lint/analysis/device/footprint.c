#include "analysis/device/footprint.h"

enum {
    MOST_DIGITS = 8,
};

// An offset is a number in mixed radix, whose digits are the indices and loop variables.
typedef struct {
    const Atom *atom;
    const Sym *weight;
    const Sym *value;
} Digit;

typedef struct {
    const Sym *offset;
    size_t count;
    Digit digits[MOST_DIGITS]; // the heaviest first
} Numeral;

// A weight with an unknown in it, such as a row's size, outweighs any constant.
static bool is_heavier(const Sym *a, const Sym *b)
{
    if (!a->count || !b->count)
        return a->count || (!b->count && a->constant > b->constant);
    const Term *first = &a->terms[0];
    const Term *second = &b->terms[0];
    return first->count != second->count ? first->count > second->count
                                         : first->coefficient > second->coefficient;
}

static bool add_digit(Symbols *s, Numeral *numeral, const Atom *atom)
{
    for (size_t i = 0; i < numeral->count; i++)
        if (numeral->digits[i].atom == atom)
            return true;
    Digit digit = {atom, sym_coefficient(s, numeral->offset, atom), sym_at_start(s, atom->sym)};
    if ((atom->kind != ATOM_INDEX && atom->kind != ATOM_LOOP) || numeral->count == MOST_DIGITS ||
        sym_varies(digit.weight) || digit.weight->range.high <= 0)
        return false;
    size_t at = numeral->count++;
    for (; at && is_heavier(digit.weight, numeral->digits[at - 1].weight); at--)
        numeral->digits[at] = numeral->digits[at - 1];
    numeral->digits[at] = digit;
    return true;
}

// Returns false for an offset that is not linear in its digits.
static bool read_numeral(Symbols *s, const Use *use, Numeral *numeral)
{
    if (!use->step || use->field || !use->step->size)
        return false;
    *numeral = (Numeral){pointer_of(s, use->step->address).offset};
    for (size_t i = 0; i < numeral->offset->count; i++) {
        const Term *term = &numeral->offset->terms[i];
        for (size_t j = 0; j < term->count; j++)
            if (term->factors[j]->varies && !add_digit(s, numeral, term->factors[j]))
                return false;
    }
    return true;
}

static const Sym *digit_value(Symbols *s, const Atom *atom, void *context)
{
    (void)s;
    const Numeral *numeral = context;
    for (size_t i = 0; i < numeral->count; i++)
        if (numeral->digits[i].atom == atom)
            return numeral->digits[i].value;
    return atom->kind == ATOM_LOOP ? atom->sym : NULL;
}

static const Sym *with_digits(Symbols *s, const Sym *sym, Numeral *numeral)
{
    return sym_rewrite(s, sym, digit_value, numeral);
}

// Moves the lightest digit that can make `x > 0` or `x != 0` true.
static void pass_guard(Symbols *s, Numeral *numeral, const Sym *condition)
{
    const Atom *test = sym_atom(condition);
    if (!test || (test->kind != ATOM_POSITIVE && test->kind != ATOM_NONZERO) ||
        !sym_is(with_digits(s, condition, numeral), 0))
        return;
    const Sym *shortfall = with_digits(s, test->a, numeral);
    for (size_t i = numeral->count; sym_is_constant(shortfall) && i-- > 0;) {
        Digit *digit = &numeral->digits[i];
        const Sym *gain = sym_coefficient(s, test->a, digit->atom);
        if (sym_is_constant(gain) && (test->kind == ATOM_NONZERO ? gain->constant : gain->constant > 0)) {
            digit->value = sym_offset(s, digit->value, 1 - shortfall->constant / gain->constant);
            return;
        }
    }
}

const Sym *first_offset(Symbols *s, const Use *use)
{
    Numeral numeral;
    if (!read_numeral(s, use, &numeral))
        return sym_at_start(s, use->start);
    for (const Guard *guard = use->step->guards; guard; guard = guard->outer)
        pass_guard(s, &numeral, guard->condition);
    return with_digits(s, numeral.offset, &numeral);
}

// How many times the digit's weight goes into `rest`. Only the lightest may become an unknown.
static const Sym *share_of(Symbols *s, const Digit *digit, const Sym *rest, bool is_lightest)
{
    const Sym *exact = sym_divide_exactly(s, rest, digit->weight);
    if (is_lightest && exact && !sym_is_constant(exact))
        return exact;
    int64_t times = digit->weight->count ? 0 : rest->constant / digit->weight->constant;
    for (size_t i = 0; digit->weight->count && i < rest->count; i++) {
        Term unit = digit->weight->terms[0];
        unit.coefficient = rest->terms[i].coefficient;
        if (sym_of_term(s, unit) == sym_of_term(s, rest->terms[i]))
            times = unit.coefficient / digit->weight->terms[0].coefficient;
    }
    if (digit->atom->kind == ATOM_INDEX && times > digit->atom->range.high)
        times = digit->atom->range.high;
    return sym_constant(s, digit->atom->kind == ATOM_INDEX && times < 0 ? 0 : times);
}

bool skips_offset(Symbols *s, const Use *use, const Sym *offset)
{
    Numeral numeral;
    if (!read_numeral(s, use, &numeral))
        return false;
    const Sym *rest = sym_subtract(s, offset, with_digits(s, numeral.offset, &numeral));
    for (size_t i = 0; i < numeral.count; i++) {
        Digit *digit = &numeral.digits[i];
        const Sym *share = share_of(s, digit, rest, i + 1 == numeral.count);
        digit->value = sym_add(s, digit->value, share);
        rest = sym_subtract(s, rest, sym_multiply(s, share, digit->weight));
    }
    if (!sym_is_constant(rest))
        return false;
    if (rest->constant < 0 || rest->constant >= use->step->size)
        return true;
    for (const Guard *guard = use->step->guards; guard; guard = guard->outer)
        if (sym_is(with_digits(s, guard->condition, &numeral), 0))
            return true;
    return false;
}

static bool has_load(const Sym *sym, int depth)
{
    sym_each_atom (atom, depth ? sym : NULL)
        if ((atom->kind == ATOM_LOAD && atom->varies) || has_load(atom->a, depth - 1) ||
            (atom->kind != ATOM_LOOP && has_load(atom->b, depth - 1)))
            return true;
    return false;
}

bool is_masked(const Use *use)
{
    enum {
        DEEPEST = 4,
    };
    for (const Guard *guard = use->step ? use->step->guards : NULL; guard; guard = guard->outer)
        if (guard->kind != GUARD_LOOP && has_load(guard->condition, DEEPEST))
            return true;
    return false;
}
