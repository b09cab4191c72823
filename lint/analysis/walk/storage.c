// Objects, and the program's reads and writes of them.
#include "analysis/walk/walker.h"

#include "analysis/host/timeline.h"

static Object *create(Walker *w, Object model, const Sym *pointer)
{
    Object *object = arena_copy(w->arena, &model, sizeof model);
    object->id = w->object_count++ % MOST_OBJECTS;
    // An address that the walk created is never null.
    Range range = pointer ? ANY_RANGE : (Range){INT64_C(1) << 40, INT64_MAX};
    object->address =
        sym_fresh_atom(w->symbols, (Atom){pointer, .entity = object, .kind = ATOM_ADDRESS, .range = range})
            ->sym;
    object->initial = value_of(sym_derived(w->symbols, pointer, NULL));
    return object;
}

Object *new_object(Walker *w, ObjectKind kind, Place created, const Sym *size)
{
    w->host_work += kind == OBJECT_HEAP && size;
    return create(w, (Object){.kind = kind, .created = created, .size = size}, NULL);
}

const Sym *as_pointer(Walker *w, const Sym *sym)
{
    if (sym_is_constant(sym) || sym_base(sym) || sym_atom_of_kind(sym, ATOM_ENTITY) ||
        is_choice_of_functions(sym))
        return sym;
    MapValue *slot = map_slot(w->arena, &w->interned, (const void *)&sym, sizeof(const Sym *));
    if (!slot->pointer) {
        const char *name = sym_atom(sym) ? sym_atom(sym)->name : NULL;
        Object *object =
            create(w, (Object){.kind = OBJECT_FOREIGN, .flags = OBJECT_PREEXISTING, .name = name}, sym);
        sym_atom(object->initial.sym)->name = name;
        slot->pointer = object;
    }
    return ((const Object *)slot->pointer)->address;
}

const Sym *temporary(Walker *w, const Node *node, Value value)
{
    const Object *object = new_object(w, OBJECT_LOCAL, here(w, node), NULL);
    memory_store(w->symbols, &w->state.memory, object->address, value);
    return object->address;
}

static const Sym *size_of(Walker *w, const Node *node)
{
    return type_of(w, node)->size ? sym_constant(w->symbols, type_of(w, node)->size) : NULL;
}

void touch(Walker *w, Place place, TouchKind kind, const Sym *address, const Sym *size)
{
    const Object *object = object_of(address);
    bool is_from_cuda = object && object->origin && object->origin->allocator < ALLOCATOR_MALLOC;
    if (w->run || !object || (!is_from_cuda && !(object->flags & OBJECT_USED_BY_GPU)))
        return;
    Use use = {object, pointer_of(w->symbols, address).offset, size,
               kind != TOUCH_READ && kind != TOUCH_SEND};
    use.field = sym_base(address)->kind == ATOM_FIELD ? address : NULL;
    emit(w, (Event){EVENT_TOUCH, place, .touch = arena_new(w->arena, Touch, kind, use)});
}

// In a kernel, only the thread's own variables and constants have contents that can be tracked.
static bool is_common_memory(const Walker *w, const Object *object)
{
    return w->run && (!object || (object->flags & OBJECT_GIVEN_TO_KERNEL) ||
                      (object->kind != OBJECT_LOCAL && !(object->flags & OBJECT_CONSTANT)));
}

static Step access(Walker *w, StepKind kind, const Sym *address, const Node *node)
{
    const Type *type = type_of(w, node);
    return (Step){kind, here(w, node), .address = address, .size = type->size,
                  .is_volatile = type->is_volatile};
}

// Messages call an unknown value, and a buffer, by the first variable that holds it.
static void lend_name(Walker *w, const Sym *address, Value value)
{
    const Atom *base = sym_atom(address);
    const Object *holder = object_of(address);
    if (!base || !holder)
        return;
    const char *name = base->kind == ATOM_FIELD ? sym_atom(base->b)->name : holder->name;
    Atom *atom = sym_atom(value.sym);
    if (!atom || w->run)
        return;
    Object *buffer = atom->kind == ATOM_ADDRESS ? (Object *)atom->entity : NULL;
    if (buffer && name && (!buffer->name || w->frame->activation.depth < buffer->name_depth)) {
        buffer->name = name;
        buffer->name_depth =
            base->kind == ATOM_FIELD || !holder->created.activation ? 0 : holder->created.activation->depth;
    } else if (!buffer && !atom->name && atom->kind != ATOM_DIVIDE) {
        atom->name = name;
    }
}

Value load(Walker *w, const Sym *address, const Node *node)
{
    const Object *object = object_of(address);
    if (!is_common_memory(w, object)) {
        // Polling a volatile flag that the GPU sets is a way to wait for it.
        if (type_of(w, node)->is_volatile && object && (w->has_callback || !object_is_pageable(object)))
            timeline_may_drain(w);
        touch(w, here(w, node), TOUCH_READ, address, size_of(w, node));
        Value value = memory_load(w->symbols, w->state.memory, address);
        if (!sym_base(value.sym))
            lend_name(w, address, value);
        return value;
    }
    // Of the host's variables a kernel can read only a texture reference. Any other is a guess at
    // a name from a missing header.
    if (object && object->kind == OBJECT_GLOBAL && !(object->flags & OBJECT_GIVEN_TO_KERNEL) &&
        type_of(w, node)->kind != TYPE_RECORD) {
        w->run->is_incomplete = true;
        return thread_dependent_value(w, NULL);
    }
    emit_step(w, access(w, STEP_LOAD, address, node));
    if (object && object->kind == OBJECT_MANAGED && type_of(w, node)->kind == TYPE_POINTER) {
        Value pointer = memory_load(w->symbols, w->state.memory, address);
        if (sym_base(pointer.sym))
            return pointer;
    }
    return value_of(
        sym_intern_atom(w->symbols, (Atom){address, .number = (int64_t)w->device_epoch, .kind = ATOM_LOAD}));
}

void store(Walker *w, const Sym *address, Value value, const Node *node)
{
    note_stored(w, address, value);
    if (is_common_memory(w, object_of(address))) {
        Step step = access(w, STEP_STORE, address, node);
        step.stored = value.parts ? value_digest(w->symbols, value) : value.sym;
        emit_step(w, step);
        return;
    }
    if (!type_of(w, node)->is_volatile)
        touch(w, here(w, node), TOUCH_WRITE, address, size_of(w, node));
    lend_name(w, address, value);
    memory_store(w->symbols, &w->state.memory, address, value);
}

Value get_property(Walker *w, const Sym *address, const char *name)
{
    Value value =
        memory_load(w->symbols, w->state.memory, field_address(w->symbols, as_pointer(w, address), name));
    value.sym = refine(w, value.sym);
    return value;
}

void set_property(Walker *w, const Sym *address, const char *name, Value value)
{
    memory_store(w->symbols, &w->state.memory, field_address(w->symbols, as_pointer(w, address), name),
                 value);
}

static void clobber_targets(Walker *w, Value value)
{
    const Object *target = object_of(value.sym);
    if (target && target->kind != OBJECT_STREAM)
        clobber(w, value.sym, false);
    for (size_t i = 0; value.parts && i < value.parts->count; i++)
        clobber_targets(w, value.parts->items[i].value);
}

void clobber(Walker *w, const Sym *address, bool deeply)
{
    const Object *object = object_of(address);
    if (!object || (object->flags & OBJECT_CONSTANT) || is_common_memory(w, object))
        return;
    Value old = memory_load(w->symbols, w->state.memory, address);
    give_away(w, old, MAY_KEEP);
    Value unknown = w->run ? thread_dependent_value(w, NULL) : unknown_value(w);
    const Atom *base = sym_base(address);
    sym_atom(unknown.sym)->name = base->kind == ATOM_FIELD ? sym_atom(base->b)->name : object->name;
    memory_fill(w->symbols, &w->state.memory, address, unknown);
    if (deeply)
        clobber_targets(w, old);
}

static Value keep_pointers(Walker *w, Value old)
{
    Value kept = unknown_value(w);
    for (size_t i = 0; old.parts && i < old.parts->count; i++) {
        Part part = old.parts->items[i];
        Value inner = sym_base(part.value.sym) ? part.value : keep_pointers(w, part.value);
        if (inner.parts || sym_base(inner.sym))
            kept = value_with_part(w->symbols, kept, part.key, inner);
    }
    return kept;
}

void forget_data(Walker *w, const Object *object)
{
    memory_set_contents(w->symbols, &w->state.memory, object,
                        keep_pointers(w, memory_contents(w->state.memory, object)));
}
