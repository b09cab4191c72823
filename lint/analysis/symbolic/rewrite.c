// Replacing atoms throughout a value.
#include "analysis/symbolic/sym.h"

typedef struct {
    AtomReplacer *replace;
    void *context;
} Rewrite;

typedef struct {
    const Atom *atom;
    const Sym *value;
} Substitution;

static const Sym *rewrite_sym(Symbols *s, const Sym *sym, Rewrite *rewrite);

static const Sym *rebuild(Symbols *s, const Atom *atom, const Sym *a, const Sym *b, const Sym *c)
{
    switch (atom->kind) {
    case ATOM_DIVIDE:
        return sym_divide(s, a, b);
    case ATOM_REMAINDER:
        return sym_remainder(s, a, b);
    case ATOM_RATIO:
        return sym_ratio(s, a, b);
    case ATOM_MINIMUM:
        return sym_minimum(s, a, b);
    case ATOM_MAXIMUM:
        return sym_maximum(s, a, b);
    case ATOM_OPERATION:
        return sym_operate(s, (int)atom->number, a, b);
    case ATOM_POSITIVE:
        return sym_less(s, sym_constant(s, 0), a);
    case ATOM_ZERO:
        return sym_not(s, a);
    case ATOM_NONZERO:
        return sym_truth(s, a);
    case ATOM_AND:
        return sym_and(s, a, b);
    case ATOM_OR:
        return sym_or(s, a, b);
    case ATOM_SELECT:
        return sym_select(s, a, b, c);
    default:
        return sym_intern_atom(s,
                               (Atom){a, b, c, atom->entity, atom->number, atom->kind, .name = atom->name});
    }
}

static const Sym *rewrite_atom(Symbols *s, const Atom *atom, Rewrite *rewrite)
{
    if (s->rewrite_budget-- <= 0)
        return atom->sym;
    const Sym *replaced = rewrite->replace(s, atom, rewrite->context);
    if (replaced)
        return replaced;
    bool is_leaf = !atom->a || atom->kind == ATOM_OPAQUE || atom->kind == ATOM_LOOP ||
                   atom->kind == ATOM_INDEX || atom->kind == ATOM_ADDRESS;
    if (is_leaf)
        return atom->sym;
    const Sym *a = rewrite_sym(s, atom->a, rewrite);
    const Sym *b = atom->b ? rewrite_sym(s, atom->b, rewrite) : NULL;
    const Sym *c = atom->c ? rewrite_sym(s, atom->c, rewrite) : NULL;
    return a == atom->a && b == atom->b && c == atom->c ? atom->sym : rebuild(s, atom, a, b, c);
}

static const Sym *rewrite_sym(Symbols *s, const Sym *sym, Rewrite *rewrite)
{
    const Sym *sum = sym_constant(s, sym->constant);
    for (size_t i = 0; i < sym->count; i++) {
        const Sym *product = sym_constant(s, sym->terms[i].coefficient);
        for (size_t j = 0; j < sym->terms[i].count; j++)
            product = sym_multiply(s, rewrite_atom(s, sym->terms[i].factors[j], rewrite), product);
        sum = sym_add(s, product, sum);
    }
    return sum;
}

const Sym *sym_rewrite(Symbols *s, const Sym *sym, AtomReplacer *replace, void *context)
{
    enum {
        MOST_ATOMS = 1000,
    };
    if (!s->rewrite_depth++)
        s->rewrite_budget = MOST_ATOMS;
    const Sym *result = rewrite_sym(s, sym, &(Rewrite){replace, context});
    s->rewrite_depth--;
    return result;
}

static const Sym *substitute(Symbols *s, const Atom *atom, void *context)
{
    (void)s;
    const Substitution *substitution = context;
    if (atom == substitution->atom)
        return substitution->value;
    return atom->id < substitution->atom->id ? atom->sym : NULL; // operands are older than their atom
}

const Sym *sym_substitute(Symbols *s, const Sym *sym, const Atom *atom, const Sym *value)
{
    return sym_rewrite(s, sym, substitute, &(Substitution){atom, value});
}

static const Sym *start_of(Symbols *s, const Atom *atom, void *context)
{
    (void)context;
    if (atom->kind == ATOM_INDEX)
        return sym_constant(s, 0);
    if (atom->kind == ATOM_LOOP && !atom->start)
        s->atoms.items[atom->id]->start = sym_at_start(s, atom->a);
    if (atom->kind == ATOM_LOOP)
        return atom->start;
    return atom->varies ? NULL : atom->sym;
}

const Sym *sym_at_start(Symbols *s, const Sym *sym)
{
    return sym_varies(sym) ? sym_rewrite(s, sym, start_of, NULL) : sym;
}
