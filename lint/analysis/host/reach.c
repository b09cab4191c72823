#include "analysis/host/reach.h"

#include "analysis/api/api.h"

static bool belongs_to_the_gpu(const Object *object)
{
    return object_is_on_device(object) || object_is_handle(object) ||
           (object && (object->kind == OBJECT_MANAGED || object->kind == OBJECT_PINNED));
}

static bool holds_gpu_object(Value value)
{
    for (size_t i = 0; value.parts && i < value.parts->count; i++)
        if (holds_gpu_object(value.parts->items[i].value))
            return true;
    const Object *object = object_of(value.sym);
    return belongs_to_the_gpu(object) || (object && (object->flags & OBJECT_USED_BY_GPU));
}

static const Type *type_of_argument(Argument argument)
{
    return unit_type(argument.site.unit, argument.site.node->type);
}

static bool is_text(Argument argument)
{
    const Unit *unit = argument.site.unit;
    const Type *type = type_of_argument(argument);
    return (type->kind == TYPE_POINTER || type->kind == TYPE_ARRAY) &&
           text_ends_with(unit_string(unit, unit_type(unit, type->element)->name), "char");
}

static bool is_message(Walker *w, Argument argument)
{
    return api_literal(api_operand(w, argument).sym);
}

static bool is_number(Argument argument)
{
    TypeKind kind = type_of_argument(argument)->kind;
    return sym_is_constant(argument.value.sym) || kind == TYPE_BOOL || kind == TYPE_INTEGER ||
           kind == TYPE_REAL;
}

// A logger: it is handed a message, and besides that only numbers and text.
static bool only_reports(Walker *w, const Call *call)
{
    bool has_message = false;
    for (size_t i = 0; i < call->count; i++) {
        Argument argument = call->arguments[i];
        if (!argument.value.sym)
            continue;
        if (is_message(w, argument))
            has_message = true;
        else if (!is_number(argument) && !is_text(argument))
            return false;
    }
    vec_each (global, &w->exposed_globals)
        if (has_message && holds_gpu_object(memory_contents(w->state.memory, *global)))
            return false;
    return has_message;
}

Unseen reach_of_unseen_call(Walker *w, const Call *call)
{
    Unseen unseen = {call->callee, .takes_stream = api_stream_argument(call).value.sym};
    unseen.takes_gpu_objects = unseen.takes_stream;
    for (size_t i = 0; i < call->count; i++)
        unseen.takes_gpu_objects |= holds_gpu_object(call->arguments[i].value);
    const Node *body = callee_body(call->callee);
    unseen.may_wait = unseen.takes_gpu_objects || call->api || !only_reports(w, call) ||
                      (body && (summarise(w->summaries, call->callee.unit, body).effects & EFFECT_TIMELINE));
    return unseen;
}

static const Work *pending_download_to(Walker *w, const Object *object)
{
    Bitset pending = timeline_pending(w->arena, &w->state.timeline);
    bitset_each (id, pending) {
        const Work *work = w->trace->works.items[id];
        vec_each (use, &work->uses)
            if (work->kind == WORK_COPY && use->object == object && use->writes)
                return work;
    }
    return NULL;
}

void note_unseen_access(Walker *w, const Call *call)
{
    for (size_t i = 0; i < call->count && !api_stream_argument(call).value.sym; i++) {
        const Object *object = object_of(call->arguments[i].value.sym);
        const Work *copy = object && object->kind == OBJECT_PINNED ? pending_download_to(w, object) : NULL;
        if (copy)
            give_up(w->trace, call->place, SUBJECT_HOST_ORDER,
                    "the call is not followed, and may use a buffer that '%s' is still writing", copy->name);
    }
}

static bool is_gpu_code(Walker *w, const Closure *closure)
{
    const Node *body = callee_body(closure->callee);
    return body &&
           (summarise(w->summaries, closure->callee.unit, body).effects & (EFFECT_GPU | EFFECT_UNKNOWN));
}

bool library_call_may_wait(Walker *w, const Call *call, unsigned traits)
{
    for (size_t i = 0; i < call->count; i++) {
        const Sym *sym = call->arguments[i].value.sym;
        const Closure *closure = sym_as_entity(sym, ENTITY_CLOSURE);
        const Object *object = object_of(sym);
        if (closure && is_gpu_code(w, closure))
            return true;
        bool may_be_the_gpus = object && object->kind == OBJECT_FOREIGN &&
                               (object->flags & OBJECT_USED_BY_GPU) && !(traits & TRAIT_ONLY_READS);
        if (!(traits & TRAIT_STANDARD) &&
            (closure || object_is_on_device(object) || object_is_handle(object) || may_be_the_gpus))
            return true;
    }
    return false;
}

bool reads_through(const Call *call, unsigned traits, size_t index)
{
    const Type *parameter = parameter_type_of(call, index);
    if ((traits & TRAIT_FORMATS) && !parameter) {
        const char *format =
            api_literal(call->arguments[call->callee.function->parameter_count - 1].value.sym);
        return format && strstr(format, "%s") && !strstr(format, "%p") && is_text(call->arguments[index]);
    }
    if (!parameter || parameter->kind != TYPE_POINTER)
        return false;
    if (traits & TRAIT_PRINTS_TEXT)
        return is_text(call->arguments[index]);
    // A span or a matrix header is a view.
    if (call->place.site.node->kind == NODE_CONSTRUCT)
        return traits & TRAIT_COPIES_RANGE;
    return !(traits & TRAIT_KEEPS_ADDRESS);
}
