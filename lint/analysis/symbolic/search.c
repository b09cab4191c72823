#include "analysis/symbolic/search.h"

enum {
    FEW = 64, // most searches see fewer atoms, and then allocate nothing
};

// Open addressing on the atoms' ids. This is the analyses' innermost loop, where a Map is too slow.
typedef struct {
    const Atom **slots;
    size_t count;
    size_t capacity; // a power of two
} AtomSet;

typedef struct {
    AtomVisitor *visit;
    void *context;
    Arena arena;
    AtomSet seen;
    VEC(const Sym *) pending;
} Search;

static bool insert(AtomSet *set, const Atom *atom)
{
    size_t at = (size_t)(atom->id * UINT64_C(0x9E3779B97F4A7C15) >> 32);
    while (set->slots[at &= set->capacity - 1] && set->slots[at] != atom)
        at++;
    bool is_new = !set->slots[at];
    set->slots[at] = atom;
    set->count += is_new;
    return is_new;
}

static bool is_unseen(Search *search, const Atom *atom)
{
    AtomSet full = search->seen;
    if (full.count * 2 >= full.capacity) {
        search->seen =
            (AtomSet){arena_array(&search->arena, const Atom *, full.capacity * 4), 0, full.capacity * 4};
        for (size_t i = 0; i < full.capacity; i++)
            if (full.slots[i])
                insert(&search->seen, full.slots[i]);
    }
    return insert(&search->seen, atom);
}

static bool visit_atom(Search *search, const Atom *atom)
{
    if (!is_unseen(search, atom))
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
    const Atom *slots[FEW] = {0};
    const Sym *pending[FEW];
    Search search = {visit, context, .seen = {slots, .capacity = FEW}, .pending = {pending, .capacity = FEW}};
    bool found = false;
    for (; sym && !found; sym = search.pending.count ? search.pending.items[--search.pending.count] : NULL)
        sym_each_atom (atom, sym)
            found = found || visit_atom(&search, atom);
    arena_free(&search.arena);
    return found;
}

static SearchStep find_atom(const Atom *atom, void *wanted)
{
    return atom == wanted ? SEARCH_FOUND : SEARCH_OPERANDS;
}

bool is_made_from(const Sym *value, const Atom *atom)
{
    return search_atoms(value, find_atom, (void *)atom);
}
