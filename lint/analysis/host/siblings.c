#include "analysis/host/siblings.h"

static const Parts *known_elements(const Atom *loaded)
{
    while (loaded && !loaded->entity)
        loaded = sym_atom_of_kind(loaded->a, ATOM_PART);
    return loaded ? loaded->entity : NULL;
}

// What the same load gives in another element.
static Value load_in(Symbols *s, Value element, const Atom *loaded)
{
    return loaded->entity ? element : value_part(s, load_in(s, element, sym_atom(loaded->a)), loaded->b);
}

static bool are_alike(const Object *a, const Object *b)
{
    return a->created.site.node == b->created.site.node && a->kind == b->kind && a->device == b->device &&
           (a->kind != OBJECT_STREAM || a->flags == b->flags);
}

const Object *sibling_of(Symbols *s, const Object *unknown)
{
    const Atom *loaded = unknown ? sym_atom_of_kind(sym_atom(unknown->address)->a, ATOM_PART) : NULL;
    const Parts *known = known_elements(loaded);
    const Object *sibling = NULL;
    for (size_t i = 0; known && i < known->count; i++) {
        const Object *object = object_of(load_in(s, known->items[i].value, loaded).sym);
        if (!object || object->kind == OBJECT_FOREIGN || (sibling && !are_alike(object, sibling)))
            return NULL;
        sibling = object;
    }
    return sibling;
}
