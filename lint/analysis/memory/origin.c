#include "analysis/memory/origin.h"

#include "analysis/symbolic/search.h"

typedef struct {
    TargetVisitor *visit;
    void *context;
    Visits *earlier;
} Targets;

static SearchStep visit_target(const Atom *atom, void *context)
{
    const Targets *targets = context;
    Visits *earlier = targets->earlier;
    bool is_settled_choice = atom->kind == ATOM_SELECT || (atom->kind == ATOM_LOOP && atom->b);
    if (earlier && is_settled_choice &&
        !map_add(earlier->arena, &earlier->choices, &atom->id, sizeof atom->id))
        return SEARCH_SKIP;
    if (atom->kind == ATOM_ADDRESS)
        targets->visit((Object *)atom->entity, targets->context);
    bool may_be_address = atom->kind == ATOM_ADDRESS || atom->kind == ATOM_FIELD ||
                          atom->kind == ATOM_SELECT || atom->kind == ATOM_LOOP ||
                          atom->kind == ATOM_OPERATION || atom->kind == ATOM_DIVIDE;
    return may_be_address ? SEARCH_OPERANDS : SEARCH_SKIP;
}

void each_new_target(const Sym *address, Visits *earlier, TargetVisitor *visit, void *context)
{
    Object *object = object_of(address);
    const Sym *unknown = object ? sym_atom(object->address)->a : address;
    if (object)
        visit(object, context);
    const Atom *atom = sym_atom(unknown);
    bool is_plain = atom && (atom->kind == ATOM_OPAQUE || atom->kind == ATOM_PART || atom->kind == ATOM_LOAD);
    if (unknown && unknown->count && !is_plain)
        search_atoms(unknown, visit_target, &(Targets){visit, context, earlier});
}

void each_target(const Sym *address, TargetVisitor *visit, void *context)
{
    each_new_target(address, NULL, visit, context);
}
