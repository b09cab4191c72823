// Looking into symbolic values.
#include "analysis/device/kernel.h"

static SearchStep find_kind(const Atom *atom, void *context)
{
    return atom->kind == *(const AtomKind *)context ? SEARCH_FOUND : SEARCH_OPERANDS;
}

bool depends_on_kind(const Sym *sym, AtomKind kind)
{
    return search_atoms(sym, find_kind, &kind);
}

bool is_parameter(Callee callee, const Atom *atom)
{
    const Function *function = callee.function;
    const Unit *unit = callee.unit;
    for (size_t i = 0; atom->name && i < function->parameter_count; i++) {
        const char *name = unit_string(unit, unit->variables.items[unit_parameter(unit, function, i)].name);
        if (text_starts_with(atom->name, name) && strchr(".", atom->name[strlen(name)]))
            return true;
    }
    return false;
}

bool is_argument(const KernelRun *run, const Sym *value)
{
    vec_each (argument, &run->arguments)
        if (argument->value.sym == value)
            return true;
    return false;
}

// The context is a budget, since a variable's first value may name other variables many times over.
static const Sym *first_value(Symbols *s, const Atom *atom, void *context)
{
    int *budget = context;
    if (atom->kind == ATOM_LOOP && is_in_kernel(((const Loop *)atom->entity)->place) && (*budget)-- > 0)
        return sym_rewrite(s, atom->a, first_value, budget);
    return atom->varies & VARIES_LOOP ? NULL : atom->sym;
}

const Sym *on_first_trip(Symbols *s, const Sym *sym)
{
    return sym_varies(sym) & VARIES_LOOP ? sym_rewrite(s, sym, first_value, &(int){32}) : sym;
}

typedef struct {
    const Loop *loop;
    const Atom *variable; // or else any of the loop's
} Wanted;

static SearchStep find_variable(const Atom *atom, void *context)
{
    const Wanted *wanted = context;
    if (atom->kind == ATOM_LOOP && atom->entity == wanted->loop)
        return !wanted->variable || atom == wanted->variable ? SEARCH_FOUND : SEARCH_SKIP;
    return atom->kind == ATOM_LOAD || !(atom->varies & VARIES_LOOP) ? SEARCH_SKIP : SEARCH_OPERANDS;
}

bool follows_loop(const Sym *sym, const Loop *loop)
{
    return search_atoms(sym, find_variable, &(Wanted){loop});
}

static const Sym *added_to(Symbols *s, const Atom *variable, const Sym *next, int depth)
{
    const Sym *rest = sym_subtract(s, next, variable->sym);
    if (!search_atoms(rest, find_variable, &(Wanted){variable->entity, variable}))
        return rest;
    const Atom *choice = depth ? sym_find(next, ATOM_SELECT) : NULL;
    if (!choice)
        return NULL;
    const Sym *then = added_to(s, variable, sym_substitute(s, next, choice, choice->b), depth - 1);
    const Sym *otherwise =
        then ? added_to(s, variable, sym_substitute(s, next, choice, choice->c), depth - 1) : NULL;
    return otherwise ? sym_select(s, choice->a, then, otherwise) : NULL;
}

const Sym *addend_of(Symbols *s, const Atom *variable)
{
    enum {
        DEEPEST_CHOICE = 4,
    };
    return variable->b ? added_to(s, variable, variable->b, DEEPEST_CHOICE) : NULL;
}
