#include "analysis/walk/widening.h"

static Atom *own_variable(const Widening *widening, const Sym *sym)
{
    Atom *atom = sym_atom_of_kind(sym, ATOM_LOOP);
    return atom && atom->entity == widening->loop ? atom : NULL;
}

static const Sym *without_base(Symbols *s, const Sym *sym, const Atom *base)
{
    return base ? sym_subtract(s, sym, base->sym) : sym;
}

// A pointer that stays in its buffer keeps its base, and only its offset is generalised.
static const Sym *generalise(Widening *widening, const Sym *first, const Sym *other)
{
    Symbols *s = widening->walker->symbols;
    const Atom *base = sym_base(first) == sym_base(other) ? sym_base(first) : NULL;
    Atom variable = {without_base(s, first, base), .entity = widening->loop, .kind = ATOM_LOOP,
                     .varies = VARIES_LOOP};
    // What has moved one way so far is taken to keep going, so `i == 0` is false from now on.
    Range moved = sym_subtract(s, first, other)->range;
    if (widening->looks_back && moved.low > 0)
        variable.range = (Range){variable.a->range.low, INT64_MAX};
    else if (widening->looks_back && moved.high < 0)
        variable.range = (Range){INT64_MIN, variable.a->range.high};
    Atom *atom = sym_fresh_atom(s, variable);
    vec_push(s->arena, &widening->loop->variables, atom);
    widening->changed = true;
    return base ? sym_add(s, base->sym, atom->sym) : atom->sym;
}

static const Sym *widen_sym(Widening *widening, const Sym *head, const Sym *other)
{
    Symbols *s = widening->walker->symbols;
    const Atom *base = sym_base(head);
    Atom *variable = own_variable(widening, without_base(s, head, base));
    if (variable && (!base || base == sym_base(other))) {
        variable->b = without_base(s, other, base);
        return head;
    }
    return head == other ? head : generalise(widening, variable ? sym_at_start(s, head) : head, other);
}

static bool is_fixed(const Sym *key)
{
    return sym_is_constant(key) || sym_atom_of_kind(key, ATOM_NAME);
}

static Value widen_value(Widening *widening, Value head, Value other)
{
    Symbols *s = widening->walker->symbols;
    if (!head.parts && !other.parts) {
        head.sym = widen_sym(widening, head.sym, other.sym);
        return head;
    }
    if (head.parts == other.parts && head.sym == other.sym)
        return head;
    Value result = head;
    // Stores at changing offsets renew an aggregate's unknown rest, which matters only if it was known.
    if (sym_is_constant(head.sym) || own_variable(widening, head.sym))
        result.sym = widen_sym(widening, head.sym, other.sym);
    for (int side = 0; side < 2; side++) {
        const Parts *parts = side ? other.parts : head.parts;
        for (size_t i = 0; parts && i < parts->count; i++) {
            const Sym *key = parts->items[i].key;
            if (side && (value_find_part(head, key) || !is_fixed(key)))
                continue;
            Value part = value_part(s, head, key);
            // An element that the last trip filled in is not the next trip's to change.
            bool is_settled = widening->looks_back && !value_find_part(other, key) && !sym_is(key, 0) &&
                              sym_is_constant(key);
            Value widened = is_settled ? part : widen_value(widening, part, value_part(s, other, key));
            if (!value_identical(widened, part))
                result = value_with_part(s, result, key, widened);
        }
    }
    return result;
}

static Value widen_contents(void *context, const Object *object, Value head, Value other)
{
    Widening *widening = context;
    bool is_inner = object->id >= widening->first_object &&
                    (!(object->flags & OBJECT_PREEXISTING) || object->kind == OBJECT_FOREIGN);
    return is_inner ? head : widen_value(widening, head, other);
}

Memory widen(Widening *widening, Memory head, Memory other)
{
    return memory_merge(widening->walker->symbols, head, other, widen_contents, widening);
}

void widen_assigned(Widening *widening, const Node *node)
{
    Walker *w = widening->walker;
    for (size_t i = 0; i < node->child_count; i++)
        widen_assigned(widening, child(node, i));
    if (node->kind != NODE_ASSIGN || child(node, 0)->kind != NODE_VARIABLE)
        return;
    const Object *object = bound_object(w->frame, child(node, 0)->ref);
    if (!object || object->id >= widening->first_object)
        return;
    Value value = memory_load(w->symbols, w->state.memory, object->address);
    if (value.parts || own_variable(widening, without_base(w->symbols, value.sym, sym_base(value.sym))))
        return;
    if (type_of(w, child(node, 0))->kind == TYPE_POINTER)
        value.sym = as_pointer(w, value.sym);
    value.sym = generalise(widening, value.sym, value.sym);
    vec_last(&widening->loop->variables)->name = sym_base(value.sym) ? NULL : object->name;
    memory_store(w->symbols, &w->state.memory, object->address, value);
}
