// Creating atoms, and tracking what they vary with.
#include "analysis/symbolic/sym.h"

#include <stddef.h>

unsigned sym_varies(const Sym *sym)
{
    unsigned varies = 0;
    sym_each_atom (atom, sym)
        varies |= atom->varies;
    return varies;
}

static unsigned operands_vary(const Atom *atom)
{
    return sym_varies(atom->a) | sym_varies(atom->b) | sym_varies(atom->c);
}

void sym_settle_variation(Symbols *s, size_t first)
{
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t i = first; i < s->atoms.count; i++) {
            Atom *atom = s->atoms.items[i];
            unsigned varies = atom->varies | operands_vary(atom);
            changed |= varies != atom->varies;
            atom->varies = varies;
        }
    }
}

static uint64_t topics_of(const Atom *atom)
{
    if (atom->kind == ATOM_AND || atom->kind == ATOM_OR)
        return sym_atom(atom->a)->topics | sym_atom(atom->b)->topics;
    bool compares = atom->kind == ATOM_POSITIVE || atom->kind == ATOM_ZERO || atom->kind == ATOM_NONZERO;
    return compares && atom->a->count ? UINT64_C(1) << atom->a->terms[atom->a->count - 1].factors[0]->id % 64
                                      : 0;
}

static bool is_of_kernel(const Sym *sym)
{
    sym_each_atom (atom, sym)
        if (atom->is_of_kernel)
            return true;
    return false;
}

Atom *sym_fresh_atom(Symbols *s, Atom atom)
{
    atom.id = (uint32_t)s->atoms.count;
    atom.varies |= operands_vary(&atom);
    atom.is_of_kernel |=
        s->walks_kernel || is_of_kernel(atom.a) || is_of_kernel(atom.b) || is_of_kernel(atom.c);
    atom.topics = topics_of(&atom);
    if (!atom.range.low && !atom.range.high)
        atom.range = range_of_atom(&atom);
    Atom *created = arena_copy(s->arena, &atom, sizeof atom);
    vec_push(s->arena, &s->atoms, created);
    created->sym = sym_of_term(s, (Term){1, 1, {created}});
    return created;
}

const Sym *sym_intern_atom(Symbols *s, Atom atom)
{
    MapValue *slot = map_slot(s->arena, &s->interned_atoms, &atom, offsetof(Atom, id));
    if (!slot->constant)
        slot->constant = sym_fresh_atom(s, atom)->sym;
    return slot->constant;
}

const Sym *sym_derived(Symbols *s, const Sym *a, const Sym *b)
{
    return sym_fresh_atom(s, (Atom){a, b, .kind = ATOM_OPAQUE})->sym;
}

const Sym *sym_opaque(Symbols *s)
{
    return sym_derived(s, NULL, NULL);
}

const Sym *sym_name(Symbols *s, const char *name)
{
    MapValue *slot = map_slot_text(s->arena, &s->names, name);
    if (!slot->constant)
        slot->constant = sym_fresh_atom(s, (Atom){.kind = ATOM_NAME, .name = text_copy(s->arena, name)})->sym;
    return slot->constant;
}

const Sym *sym_entity(Symbols *s, EntityKind kind, const void *entity)
{
    return sym_intern_atom(s, (Atom){.entity = entity, .number = kind, .kind = ATOM_ENTITY});
}

const void *sym_as_entity(const Sym *sym, EntityKind kind)
{
    const Atom *atom = sym_atom_of_kind(sym, ATOM_ENTITY);
    return atom && atom->number == kind ? atom->entity : NULL;
}

const Sym *sym_pitch(Symbols *s, const Sym *row_bytes)
{
    return sym_scale(s, sym_intern_atom(s, (Atom){row_bytes, .kind = ATOM_PITCH}), PITCH_ALIGNMENT);
}
