// Polynomials in normal form.
#include "analysis/symbolic/sym.h"

#include "ir/unit.h"

#include <stddef.h>

// Laid out like a Sym from `constant` on, which is the key that a Sym is interned by.
typedef struct {
    int64_t constant;
    size_t count;
    Term terms[MAX_TERMS];
    bool overflowed;
} Builder;

static void begin(Builder *builder, int64_t constant)
{
    builder->constant = constant;
    builder->count = 0;
    builder->overflowed = false;
}

static int compare_factors(const Term *a, const Term *b)
{
    for (size_t i = 0; i < a->count && i < b->count; i++)
        if (a->factors[i] != b->factors[i])
            return a->factors[i]->id < b->factors[i]->id ? -1 : 1;
    return (int)a->count - (int)b->count;
}

static void add_term(Builder *builder, Term term)
{
    if (!term.count) {
        builder->overflowed |=
            __builtin_add_overflow(builder->constant, term.coefficient, &builder->constant);
        return;
    }
    size_t at = 0;
    while (at < builder->count && compare_factors(&builder->terms[at], &term) < 0)
        at++;
    Term *slot = builder->terms + at;
    if (at < builder->count && !compare_factors(slot, &term)) {
        builder->overflowed |=
            __builtin_add_overflow(slot->coefficient, term.coefficient, &slot->coefficient);
        if (!slot->coefficient)
            memmove(slot, slot + 1, (--builder->count - at) * sizeof(Term));
    } else if (builder->count == MAX_TERMS) {
        builder->overflowed = true;
    } else if (term.coefficient) {
        memmove(slot + 1, slot, (builder->count++ - at) * sizeof(Term));
        *slot = term;
    }
}

static void add_product(Builder *builder, const Term *a, const Term *b)
{
    Term product = {.count = a->count + b->count};
    if (product.count > MAX_FACTORS ||
        __builtin_mul_overflow(a->coefficient, b->coefficient, &product.coefficient)) {
        builder->overflowed = true;
        return;
    }
    for (size_t i = 0, j = 0; i + j < product.count;) {
        Atom **slot = &product.factors[i + j];
        bool from_a = j == b->count || (i < a->count && a->factors[i]->id <= b->factors[j]->id);
        *slot = from_a ? a->factors[i++] : b->factors[j++];
    }
    add_term(builder, product);
}

static void add_multiple(Builder *builder, const Sym *sym, const Term *factor)
{
    if (sym->constant)
        add_product(builder, &(Term){.coefficient = sym->constant}, factor);
    for (size_t i = 0; i < sym->count; i++)
        add_product(builder, &sym->terms[i], factor);
}

static Range range_of(const Builder *builder)
{
    Range range = {builder->constant, builder->constant};
    for (size_t i = 0; i < builder->count; i++) {
        const Term *term = &builder->terms[i];
        Range product = {term->coefficient, term->coefficient};
        for (size_t j = 0; j < term->count; j++)
            product = range_multiply(product, term->factors[j]->range);
        range = range_add(range, product);
    }
    return range;
}

static Sym *new_sym(Symbols *s, const Builder *builder)
{
    Sym *sym = arena_alloc(s->arena, sizeof(Sym) + builder->count * sizeof(Term));
    sym->range = range_of(builder);
    sym->constant = builder->constant;
    sym->count = builder->count;
    memcpy(sym->terms, builder->terms, builder->count * sizeof(Term));
    return sym;
}

static const Sym *finish(Symbols *s, const Builder *builder)
{
    // An atom holds its own value. Most values are such, and so stay out of the table.
    const Term *first = builder->terms;
    if (builder->count == 1 && !builder->constant && first->count == 1 && first->coefficient == 1)
        return first->factors[0]->sym ? first->factors[0]->sym : new_sym(s, builder);
    size_t terms_size = builder->count * sizeof(Term);
    MapValue *slot = map_slot(s->arena, &s->syms, builder, offsetof(Builder, terms) + terms_size);
    if (!slot->constant)
        slot->constant = new_sym(s, builder);
    return slot->constant;
}

// What does not fit stays an unevaluated operation, which still equals itself.
static const Sym *finish_or(Symbols *s, const Builder *builder, Operator op, const Sym *a, const Sym *b)
{
    if (builder->overflowed)
        return sym_intern_atom(s, (Atom){a, b, .number = op, .kind = ATOM_OPERATION});
    return finish(s, builder);
}

const Sym *sym_constant(Symbols *s, int64_t value)
{
    bool is_small = value >= 0 && value < (int64_t)COUNT_OF(s->small);
    if (is_small && s->small[value])
        return s->small[value];
    Builder builder;
    begin(&builder, value);
    const Sym *sym = finish(s, &builder);
    if (is_small)
        s->small[value] = sym;
    return sym;
}

const Sym *sym_of_term(Symbols *s, Term term)
{
    Builder builder;
    begin(&builder, 0);
    add_term(&builder, term);
    return finish(s, &builder);
}

static const Sym *add_scaled(Symbols *s, const Sym *a, const Sym *b, int64_t sign)
{
    if (!b->count && !b->constant)
        return a;
    if (a == b && sign < 0)
        return sym_constant(s, 0);
    Builder builder;
    begin(&builder, a->constant);
    builder.count = a->count;
    memcpy(builder.terms, a->terms, a->count * sizeof(Term));
    add_multiple(&builder, b, &(Term){.coefficient = sign});
    return finish_or(s, &builder, sign > 0 ? OP_ADD : OP_SUBTRACT, a, b);
}

const Sym *sym_add(Symbols *s, const Sym *a, const Sym *b)
{
    return add_scaled(s, a, b, 1);
}

const Sym *sym_subtract(Symbols *s, const Sym *a, const Sym *b)
{
    return add_scaled(s, a, b, -1);
}

const Sym *sym_multiply(Symbols *s, const Sym *a, const Sym *b)
{
    if (sym_is(b, 1))
        return a;
    Builder builder;
    begin(&builder, 0);
    if (b->constant)
        add_multiple(&builder, a, &(Term){.coefficient = b->constant});
    for (size_t i = 0; i < b->count && !builder.overflowed; i++)
        add_multiple(&builder, a, &b->terms[i]);
    return finish_or(s, &builder, OP_MULTIPLY, a, b);
}

const Sym *sym_scale(Symbols *s, const Sym *a, int64_t factor)
{
    return sym_multiply(s, a, sym_constant(s, factor));
}

const Sym *sym_offset(Symbols *s, const Sym *a, int64_t amount)
{
    return sym_add(s, a, sym_constant(s, amount));
}

static bool remove_factor(Term *term, const Atom *atom)
{
    for (size_t i = 0; i < term->count; i++) {
        if (term->factors[i] == atom) {
            for (term->count--; i < term->count; i++)
                term->factors[i] = term->factors[i + 1];
            term->factors[term->count] = NULL;
            return true;
        }
    }
    return false;
}

static bool divide_term(Term *term, const Term *divisor)
{
    if (!divisor->coefficient || term->coefficient == INT64_MIN || term->coefficient % divisor->coefficient)
        return false;
    term->coefficient /= divisor->coefficient;
    for (size_t i = 0; i < divisor->count; i++)
        if (!remove_factor(term, divisor->factors[i]))
            return false;
    return true;
}

// Dividing by the divisor's last term alone gives the only possible quotient.
const Sym *sym_divide_exactly(Symbols *s, const Sym *a, const Sym *b)
{
    Term divisor = b->count ? b->terms[b->count - 1] : (Term){.coefficient = b->constant};
    Builder builder;
    begin(&builder, 0);
    for (size_t i = 0; i <= a->count; i++) {
        Term term = i < a->count ? a->terms[i] : (Term){.coefficient = a->constant};
        if (divide_term(&term, &divisor))
            add_term(&builder, term);
    }
    const Sym *quotient = finish(s, &builder);
    return !sym_is(b, 0) && sym_multiply(s, quotient, b) == a ? quotient : NULL;
}

const Sym *sym_coefficient(Symbols *s, const Sym *sym, const Atom *atom)
{
    Builder builder;
    begin(&builder, 0);
    for (size_t i = 0; i < sym->count; i++) {
        Term term = sym->terms[i];
        if (remove_factor(&term, atom))
            add_term(&builder, term);
    }
    return finish(s, &builder);
}

Atom *sym_base(const Sym *sym)
{
    for (size_t i = 0; i < sym->count; i++) {
        const Term *term = &sym->terms[i];
        Atom *atom = term->factors[0];
        if (term->count == 1 && term->coefficient == 1 &&
            (atom->kind == ATOM_ADDRESS || atom->kind == ATOM_FIELD))
            return atom;
    }
    return NULL;
}

Atom *sym_find(const Sym *sym, AtomKind kind)
{
    sym_each_atom (atom, sym)
        if (atom->kind == kind)
            return atom;
    return NULL;
}
