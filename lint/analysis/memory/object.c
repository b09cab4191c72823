#include "analysis/memory/object.h"

Object *object_of(const Sym *address)
{
    const Atom *base = address ? sym_base(address) : NULL;
    if (!base)
        return NULL;
    return base->kind == ATOM_FIELD ? object_of(base->a) : (Object *)base->entity;
}

Pointer pointer_of(Symbols *s, const Sym *address)
{
    const Atom *base = address ? sym_base(address) : NULL;
    if (!base)
        return (Pointer){0};
    if (base->kind == ATOM_ADDRESS)
        return (Pointer){(Object *)base->entity, sym_subtract(s, address, base->sym), false};
    Pointer outer = pointer_of(s, base->a);
    outer.in_field = true;
    return outer;
}

const Sym *field_address(Symbols *s, const Sym *record, const char *name)
{
    return sym_intern_atom(s, (Atom){record, sym_name(s, name), .kind = ATOM_FIELD});
}
