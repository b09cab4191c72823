#include "analysis/symbolic/search.h"

typedef struct {
    AtomVisitor *visit;
    void *context;
    Arena arena;
    Map seen;
    VEC(const Sym *) pending;
} Search;

static bool visit_atom(Search *search, const Atom *atom)
{
    if (!map_add(&search->arena, &search->seen, &atom->id, sizeof atom->id))
        return false;
    SearchStep step = search->visit(atom, search->context);
    // An index's operand is the size of its axis, which it is not computed from.
    if (step != SEARCH_OPERANDS || atom->kind == ATOM_INDEX)
        return step == SEARCH_FOUND;
    const Sym *operands[] = {atom->a, atom->b, atom->c};
    for (size_t i = 0; i < COUNT_OF(operands); i++)
        if (operands[i] && operands[i]->count)
            vec_push(&search->arena, &search->pending, operands[i]);
    return false;
}

bool search_atoms(const Sym *sym, AtomVisitor *visit, void *context)
{
    Search search = {.visit = visit, .context = context};
    bool found = false;
    for (; sym && !found; sym = search.pending.count ? search.pending.items[--search.pending.count] : NULL)
        sym_each_atom (atom, sym)
            found = found || visit_atom(&search, atom);
    arena_free(&search.arena);
    return found;
}
