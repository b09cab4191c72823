// Calls whose body is not walked. Unknown means quiet: such a call may have waited for the GPU
// and changed whatever it could reach. But unknown is narrow: the standard library does not wait,
// nor does a call that is handed a message and nothing of the GPU's.
#include "analysis/walk/walker.h"

#include "analysis/api/api.h"
#include "analysis/host/clocks.h"
#include "analysis/host/reach.h"
#include "analysis/host/timeline.h"

const Type *parameter_type_of(const Call *call, size_t index)
{
    const Function *function = call->callee.function;
    size_t first = function && (function->flags & FUNCTION_METHOD) ? 1 : 0;
    if (!function || index < first || index - first >= function->parameter_count)
        return NULL;
    const Unit *unit = call->callee.unit;
    return unit_type(unit, unit->variables.items[unit_parameter(unit, function, index - first)].type);
}

bool may_write_through(const Call *call, size_t index)
{
    const Function *function = call->callee.function;
    if (function && (function->flags & FUNCTION_METHOD) && !index)
        return !(function->flags & FUNCTION_CONST);
    const Type *type = parameter_type_of(call, index);
    bool is_indirect = type && (type->kind == TYPE_POINTER || type->kind == TYPE_REFERENCE);
    return !is_indirect || !unit_type(call->callee.unit, type->element)->is_const;
}

static void clobber_arguments(Walker *w, const Call *call, bool deeply)
{
    for (size_t i = 0; i < call->count; i++) {
        Argument argument = call->arguments[i];
        if (!argument.value.sym)
            continue;
        time_shown(argument.value.time);
        if (may_write_through(call, i))
            clobber(w, argument.value.sym, deeply);
        // An undeclared function may take any variable by reference.
        bool is_undeclared = !call->callee.function || (call->callee.function->flags & FUNCTION_UNDECLARED);
        if (is_undeclared && argument.site.unit == w->frame->unit &&
            argument.site.node->kind == NODE_VARIABLE &&
            !unit_type(argument.site.unit, argument.site.node->type)->is_const &&
            !sym_base(argument.value.sym))
            clobber(w, variable_address(w, argument.site.node), false);
    }
}

static Value derive_result(Walker *w, const Call *call)
{
    const Sym *result = sym_opaque(w->symbols);
    for (size_t i = 0; i < call->count; i++) {
        Value value = call->arguments[i].value;
        if (!value.sym || (!w->run && !(sym_varies(value.sym) & VARIES_LOOP)))
            continue;
        const Object *object = object_of(value.sym);
        if (object && object->kind == OBJECT_LOCAL)
            value = memory_contents(w->state.memory, object);
        result = sym_derived(w->symbols, result, value.parts ? value_digest(w->symbols, value) : value.sym);
    }
    return value_of(result);
}

static void may_wait(Walker *w, Place place, Unseen unseen)
{
    if (w->run) {
        w->run->reads |= VARIES_UNKNOWN;
        emit_step(w, (Step){.kind = STEP_OPAQUE, .place = place});
        return;
    }
    timeline_pass_unseen(w, place, unseen);
    w->host_work++;
}

static bool is_named_in(const Frame *frame, const Node *lost, const Local *local)
{
    return text_among(unit_string(frame->unit, frame->unit->variables.items[local->variable].name),
                      unit_string(frame->unit, lost->ref));
}

// A lambda that it calls may have captured any of them.
static bool may_reach_all_locals(Walker *w, const Node *lost)
{
    vec_each (local, &w->frame->bindings)
        if (is_named_in(w->frame, lost, local) &&
            sym_as_entity(memory_load(w->symbols, w->state.memory, local->object->address).sym,
                          ENTITY_CLOSURE))
            return true;
    return !lost->ref;
}

void anything_may_happen(Walker *w, Place place)
{
    may_wait(w, place, (Unseen){.may_wait = true});
    const Node *lost = place.site.node;
    if (lost->kind != NODE_LOST)
        return;
    // A statement that did not parse may have assigned any variable that it names, and what that points to.
    bool reaches_all = may_reach_all_locals(w, lost);
    vec_each (local, &w->frame->bindings) {
        const Type *type = unit_type(w->frame->unit, w->frame->unit->variables.items[local->variable].type);
        Value value = memory_load(w->symbols, w->state.memory, local->object->address);
        if (value.time || (!reaches_all && !is_named_in(w->frame, lost, local)))
            continue;
        give_away(w, value, MAY_KEEP | MAY_REGISTER);
        const Object *target = object_of(value.sym);
        if (target && target->kind == OBJECT_LOCAL)
            clobber(w, value.sym, false);
        if (!type->is_const)
            clobber(w, local->object->address, false);
    }
    note_unknown_call(w, &(Call){place});
}

// `buffer.data()` on a class from a missing header gives the same each time.
static bool is_guessed_accessor(const Call *call)
{
    Site method = call->count == 1 && !call->callee.function ? call->arguments[0].site : (Site){0};
    return method.node && method.node->kind == NODE_MEMBER &&
           unit_type(method.unit, method.node->type)->kind == TYPE_UNKNOWN &&
           api_is_accessor(unit_string(method.unit, method.node->ref));
}

Value call_unknown(Walker *w, const Call *call)
{
    if (!w->run && is_guessed_accessor(call))
        return value_of(
            sym_intern_atom(w->symbols, (Atom){call->arguments[0].value.sym, .kind = ATOM_OPAQUE}));
    note_unknown_call(w, call);
    if (!w->run)
        note_unseen_access(w, call);
    Value result = derive_result(w, call);
    may_wait(w, call->place, w->run ? (Unseen){0} : reach_of_unseen_call(w, call));
    clobber_arguments(w, call, true);
    if (w->run)
        return thread_dependent_value(w, result.sym);
    w->globals_are_fresh = false;
    vec_each (global, &w->exposed_globals)
        if (!memory_load(w->symbols, w->state.memory, (*global)->address).time)
            clobber(w, (*global)->address, false);
    return result;
}

void forget_globals_written_by(Walker *w, Callee callee)
{
    vec_each (global, globals_written_by(w->summaries, callee))
        clobber(w, global_object(w, global->unit, global->variable)->address, false);
}

Value skip_call(Walker *w, const Call *call)
{
    Summary summary = summarise(w->summaries, call->callee.unit, callee_body(call->callee));
    if (summary.effects & EFFECT_WRITES_GLOBALS)
        forget_globals_written_by(w, call->callee);
    if (w->run || (summary.effects & (EFFECT_TIMELINE | EFFECT_UNKNOWN)))
        return call_unknown(w, call);
    note_unseen_access(w, call);
    w->host_work++;
    clobber_arguments(w, call, true);
    return derive_result(w, call);
}

Value call_library(Walker *w, const Call *call)
{
    unsigned traits = api_traits(callee_name(call->callee));
    bool is_default_construction = call->place.site.node->kind == NODE_CONSTRUCT && call->count == 1;
    // Declaring a `curandState` or a `half2` tells a thread nothing about itself.
    if (w->run && is_default_construction)
        return unknown_value(w);
    if (w->run ? (traits & TRAIT_HAS_NAMESPACE) && !(traits & TRAIT_STANDARD)
               : library_call_may_wait(w, call, traits))
        return call_unknown(w, call);
    for (size_t i = 0; i < call->count; i++) {
        const Object *object = object_of(call->arguments[i].value.sym);
        if (object && (object->flags & OBJECT_USED_BY_GPU) && reads_through(call, traits, i))
            touch(w, call->place, TOUCH_READ, call->arguments[i].value.sym, NULL);
    }
    // Another library may have used CUDA before this program does.
    w->state.timeline.has_context |= (traits & TRAIT_MAY_USE_CUDA) && !is_default_construction;
    Value result = derive_result(w, call);
    clobber_arguments(w, call, false);
    return result;
}
