// Giving variables their objects.
#include "analysis/walk/walker.h"

static Object *variable_object(Walker *w, ObjectKind kind, Global global, Place place)
{
    const Type *type = unit_type(global.unit, global.variable->type);
    Object *object = new_object(w, kind, place, type->size ? sym_constant(w->symbols, type->size) : NULL);
    object->name = unit_string(global.unit, global.variable->name);
    while (type->kind == TYPE_ARRAY)
        type = unit_type(global.unit, type->element);
    object->element_size = type->size;
    sym_atom(object->initial.sym)->name = object->name;
    return object;
}

Object *declare_local(Walker *w, VariableId variable, const Node *node)
{
    Frame *frame = w->frame;
    Place place = here(w, node);
    Local local = {variable,
                   variable_object(w, OBJECT_LOCAL,
                                   (Global){frame->unit, &frame->unit->variables.items[variable]}, place),
                   place};
    vec_each (bound, &frame->bindings) {
        if (bound->variable == variable) {
            *bound = local;
            return local.object;
        }
    }
    vec_push(w->arena, &frame->bindings, local);
    return local.object;
}

const Object *bound_object(const Frame *frame, VariableId variable)
{
    for (; frame; frame = frame->enclosing)
        for (size_t i = frame->bindings.count; i-- > 0;)
            if (frame->bindings.items[i].variable == variable)
                return frame->bindings.items[i].object;
    return NULL;
}

static ObjectKind global_kind(const Variable *variable)
{
    if (variable->flags & VARIABLE_SHARED)
        return OBJECT_SHARED;
    if (variable->flags & VARIABLE_MANAGED)
        return OBJECT_MANAGED;
    return variable->flags & VARIABLE_DEVICE ? OBJECT_DEVICE : OBJECT_GLOBAL;
}

static bool is_constant(Global global)
{
    const Type *type = unit_type(global.unit, global.variable->type);
    return global.variable->initialiser && type->is_const && !type->is_volatile;
}

static const Node *initialiser_of(Global global)
{
    return global.variable->initialiser ? &global.unit->nodes.items[global.variable->initialiser] : NULL;
}

static void run_initialiser(Walker *w, Global global, const Object *object)
{
    Frame *outer = w->frame;
    w->frame = arena_new(w->arena, Frame, .activation = outer->activation, .unit = global.unit,
                         .returns = {NO_PATH});
    w->frame->activation.call = here(w, initialiser_of(global));
    w->frame->activation.call.activation = &outer->activation;
    w->frame->activation.depth++;
    initialise(w, object->address, initialiser_of(global));
    w->frame = outer;
}

// Whichever path meets a global first, its initial value is the same on all of them.
static void set_initial_value(Walker *w, Global global, Object *object)
{
    const Node *initialiser = initialiser_of(global);
    if (initialiser &&
        (summarise(w->summaries, global.unit, initialiser).effects & (EFFECT_TIMELINE | EFFECT_UNKNOWN)))
        return;
    object->initial = constant_value(w, 0);
    if (!initialiser)
        return;
    State state = w->state;
    KernelRun *run = w->run;
    w->state.status = PATH_LIVE;
    w->run = NULL;
    run_initialiser(w, global, object);
    object->initial = memory_contents(w->state.memory, object);
    w->state = state;
    w->run = run;
}

Object *global_object(Walker *w, const Unit *unit, VariableId variable)
{
    Global global = program_resolve_global(w->summaries->program, unit, variable);
    uint32_t flags = global.variable->flags;
    // All of a kernel's `extern __shared__` arrays are the same memory.
    bool is_dynamic = (flags & VARIABLE_SHARED) && !(flags & VARIABLE_DEFINED);
    const void *key = is_dynamic ? (const void *)w : global.variable;
    MapValue *slot = map_slot(w->arena, &w->interned, (const void *)&key, sizeof key);
    if (slot->pointer)
        return slot->pointer;
    Object *object = variable_object(w, global_kind(global.variable), global, (Place){0});
    slot->pointer = object;
    object->flags |= OBJECT_PREEXISTING | OBJECT_VARIABLE | (is_dynamic ? OBJECT_DYNAMIC_SHARED : 0);
    w->state.timeline.has_context |= object->kind == OBJECT_MANAGED;
    if (is_constant(global) ||
        (w->globals_are_fresh && (flags & VARIABLE_DEFINED) && object->kind == OBJECT_GLOBAL))
        set_initial_value(w, global, object);
    if (is_constant(global))
        object->flags |= OBJECT_CONSTANT;
    else if (flags & VARIABLE_EXTERNAL)
        vec_push(w->arena, &w->exposed_globals, object);
    return object;
}

// Initialisers that read a clock or use the GPU belong on the timeline, before main.
void initialise_globals(Walker *w, const Unit *unit)
{
    vec_each (variable, &unit->variables) {
        Global global = {unit, variable};
        if (variable->initialiser && (summarise(w->summaries, unit, initialiser_of(global)).effects &
                                      (EFFECT_TIMELINE | EFFECT_UNKNOWN)))
            run_initialiser(w, global,
                            global_object(w, unit, (VariableId)(variable - unit->variables.items)));
    }
}

void end_program(Walker *w, Place place)
{
    const Unit *unit = w->trace->root.unit;
    for (VariableId id = (VariableId)unit->variables.count; callee_is_main(w->trace->root) && id-- > 1;) {
        const Variable *variable = &unit->variables.items[id];
        if (variable->initialiser && unit_type(unit, variable->type)->kind == TYPE_RECORD)
            destroy(w, global_object(w, unit, id)->address, unit, variable->type, place);
    }
    if (callee_is_main(w->trace->root) && !w->has_exit_handler)
        emit(w, (Event){.kind = EVENT_EXIT, .place = place});
}

const Sym *variable_address(Walker *w, const Node *node)
{
    if (w->frame->unit->variables.items[node->ref].flags & VARIABLE_GLOBAL)
        return global_object(w, w->frame->unit, node->ref)->address;
    const Object *object = bound_object(w->frame, node->ref);
    if (object)
        return object->address;
    // A template's parameter, or a variable whose declaration was jumped over.
    Object *unbound = declare_local(w, node->ref, node);
    unbound->flags |= OBJECT_PREEXISTING;
    return unbound->address;
}
