// Calls whose body is not walked. Unknown means quiet: such a call may have waited for the GPU
// and changed whatever it could reach. The standard library is known to do neither.
#include "analysis/walk/walker.h"

#include "analysis/api/api.h"
#include "analysis/host/clocks.h"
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

static void may_wait(Walker *w, Place place)
{
    if (w->run) {
        w->run->reads |= VARIES_UNKNOWN;
        emit_step(w, (Step){.kind = STEP_OPAQUE, .place = place});
        return;
    }
    timeline_may_drain(w);
    w->host_work++;
}

void anything_may_happen(Walker *w, Place place)
{
    may_wait(w, place);
    if (place.site.node->kind != NODE_LOST)
        return;
    // A statement that did not parse may have assigned any variable in sight.
    vec_each (local, &w->frame->bindings) {
        const Type *type = unit_type(w->frame->unit, w->frame->unit->variables.items[local->variable].type);
        if (!type->is_const && !memory_load(w->symbols, w->state.memory, local->object->address).time)
            clobber(w, local->object->address, false);
    }
}

Value call_unknown(Walker *w, const Call *call)
{
    Value result = derive_result(w, call);
    may_wait(w, call->place);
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
    w->host_work++;
    clobber_arguments(w, call, true);
    return derive_result(w, call);
}

// Some other library's function may wait for the GPU only if it is given something of the GPU's.
static bool involves_gpu(const Call *call)
{
    bool is_c_library = text_among(callee_name(call->callee), "fwrite write memcmp strlen puts fputs");
    for (size_t i = 0; i < call->count; i++) {
        const Sym *sym = call->arguments[i].value.sym;
        const Object *object = object_of(sym);
        if (sym_as_entity(sym, ENTITY_CLOSURE) || object_is_on_device(object) || object_is_handle(object) ||
            (object && object->kind == OBJECT_FOREIGN && (object->flags & OBJECT_USED_BY_GPU) &&
             !is_c_library))
            return true;
    }
    return false;
}

static bool runs_gpu_code(Walker *w, const Call *call)
{
    for (size_t i = 0; i < call->count; i++) {
        const Closure *closure = sym_as_entity(call->arguments[i].value.sym, ENTITY_CLOSURE);
        if (closure && callee_body(closure->callee) &&
            (summarise(w->summaries, closure->callee.unit, callee_body(closure->callee)).effects &
             (EFFECT_GPU | EFFECT_UNKNOWN)))
            return true;
    }
    return false;
}

static bool is_text(Argument argument)
{
    const Unit *unit = argument.site.unit;
    const Type *type = unit_type(unit, argument.site.node->type);
    return (type->kind == TYPE_POINTER || type->kind == TYPE_ARRAY) &&
           text_ends_with(unit_string(unit, unit_type(unit, type->element)->name), "char");
}

// Whether the function looks at what the argument points to, rather than keeping or printing the address.
static bool reads_through(const Call *call, size_t index)
{
    const char *name = callee_name(call->callee);
    const Type *parameter = parameter_type_of(call, index);
    if (text_among(name, "printf fprintf") && !parameter) {
        const char *format =
            api_literal(call->arguments[call->callee.function->parameter_count - 1].value.sym);
        return format && strstr(format, "%s") && !strstr(format, "%p") && is_text(call->arguments[index]);
    }
    if (!parameter || parameter->kind != TYPE_POINTER)
        return false;
    if (strstr(name, "operator"))
        return text_equal(name, "std::operator<<") && is_text(call->arguments[index]);
    // A span or a matrix header is a view.
    if (call->place.site.node->kind == NODE_CONSTRUCT)
        return text_among(name, "std::basic_string::basic_string std::valarray::valarray");
    return !text_among(name,
                       "std::distance std::next std::prev std::make_move_iterator mlock munlock madvise");
}

Value call_library(Walker *w, const Call *call)
{
    const char *name = callee_name(call->callee);
    bool is_default_construction = call->place.site.node->kind == NODE_CONSTRUCT && call->count == 1;
    // Declaring a `curandState` or a `half2` tells a thread nothing about itself.
    if (w->run && is_default_construction)
        return unknown_value(w);
    bool is_standard = text_starts_with(name, "std::") || text_among(name, "printf fprintf");
    if (w->run ? !is_standard && strstr(name, "::")
               : runs_gpu_code(w, call) || (!is_standard && involves_gpu(call)))
        return call_unknown(w, call);
    for (size_t i = 0; i < call->count; i++) {
        const Object *object = object_of(call->arguments[i].value.sym);
        if (object && (object->flags & OBJECT_USED_BY_GPU) && reads_through(call, i))
            touch(w, call->place, TOUCH_READ, call->arguments[i].value.sym, NULL);
    }
    // Another library may have used CUDA before this program does.
    w->state.timeline.has_context |= !is_standard && strstr(name, "::") &&
                                     !text_starts_with(name, "__gnu_cxx::") && !is_default_construction;
    Value result = derive_result(w, call);
    clobber_arguments(w, call, false);
    return result;
}
