// Calls: finding the callee, and stepping into its body.
#include "analysis/walk/walker.h"

#include "analysis/api/api.h"
#include "analysis/walk/shape.h"

enum {
    DEEPEST_CALL = 100,
    MOST_BYTES = 300 << 20, // for one walk
    // A host function that touches neither the GPU nor a clock is walked only for the values that
    // it computes and, while work is pending, for the buffers that it touches.
    LARGEST_HELPER = 1200,
    LARGEST_HELPER_WHILE_PENDING = 6000,
};

Value closure_value(Walker *w, Callee callee, const Frame *frame)
{
    Closure closure = {callee, frame};
    MapValue *slot = map_slot(w->arena, &w->interned, &closure, sizeof closure);
    if (!slot->constant)
        slot->constant =
            sym_entity(w->symbols, ENTITY_CLOSURE, arena_copy(w->arena, &closure, sizeof closure));
    return value_of(slot->constant);
}

void finish_function(Walker *w, const Node *node, Value result)
{
    Frame *frame = w->frame;
    if (!is_live(w))
        return;
    if (!frame->activation.depth && callee_is_main(frame->activation.callee) && result.sym->range.low <= 0 &&
        result.sym->range.high >= 0)
        end_program(w, here(w, node));
    if (frame->returns.state.status == PATH_LIVE)
        result = value_select(w->symbols,
                              guards_telling_apart(w->symbols, frame->returns.state.guards, w->state.guards),
                              frame->result, result);
    frame->result = result;
    jump_to(w, &frame->returns, PATH_RETURNED);
}

static void bind_parameters(Walker *w, const Call *call, const Node *body)
{
    const Function *function = call->callee.function;
    size_t first = function->flags & FUNCTION_METHOD ? 1 : 0;
    for (size_t i = 0; i < function->parameter_count; i++) {
        VariableId parameter = unit_parameter(call->callee.unit, function, i);
        Object *object = declare_local(w, parameter, body);
        if (first + i >= call->count || !call->arguments[first + i].value.sym) {
            object->flags |= OBJECT_PREEXISTING;
            continue;
        }
        Argument argument = call->arguments[first + i];
        // The caller of a template or of a function value could not know which parameters are references.
        const Unit *unit = call->callee.unit;
        bool wants_address = unit_type(unit, unit->variables.items[parameter].type)->kind == TYPE_REFERENCE;
        bool has_address = argument.site.node && (argument.site.node->flags & NODE_BY_REFERENCE);
        if (wants_address && !has_address)
            argument.value = value_of(temporary(w, body, argument.value));
        else if (has_address && !wants_address && !(call->callee.function->flags & FUNCTION_KERNEL))
            argument.value = memory_load(w->symbols, w->state.memory, argument.value.sym);
        memory_store(w->symbols, &w->state.memory, object->address, argument.value);
        if (!w->run && has_walked_copies(unit, unit_type(unit, unit->variables.items[parameter].type)))
            vec_push(w->arena, &w->frame->scope,
                     (Local){parameter, object,
                             argument.site.node
                                 ? (Place){argument.site, call->place.statement, call->place.activation}
                                 : call->place});
    }
}

Value enter_function(Walker *w, const Call *call, const Frame *enclosing)
{
    Frame *caller = w->frame;
    const Node *body = callee_body(call->callee);
    Frame *frame =
        arena_new(w->arena, Frame, .unit = call->callee.unit, .enclosing = enclosing, .returns = {NO_PATH});
    frame->activation = (Activation){call->callee, call->place,
                                     call->place.activation ? call->place.activation->depth + 1 : 0};
    if (enclosing)
        frame->this_address = enclosing->this_address;
    else if (call->callee.function->flags & FUNCTION_METHOD)
        frame->this_address =
            as_pointer(w, call->count ? call->arguments[0].value.sym : sym_opaque(w->symbols));
    const Guard *guards = w->state.guards;
    if (mark_walked(w->summaries, shape_of_function(w->summaries, call->callee)))
        mark_walked(w->summaries, text_of_function(w->summaries, call->callee));
    if (w->run && (call->callee.function->flags & FUNCTION_INCOMPLETE))
        w->run->is_incomplete = true;
    if (w->arena->total > MOST_BYTES)
        w->steps_left = 0;
    w->frame = frame;
    bind_parameters(w, call, body);
    if (!caller && callee_is_main(call->callee))
        initialise_globals(w, frame->unit);
    execute(w, body);
    leave_scope(w, 0, NULL);
    finish_function(w, body, callee_is_main(call->callee) ? constant_value(w, 0) : unknown_value(w));
    w->frame = caller;
    w->state = frame->returns.state;
    frame->activation.has_returned = is_live(w);
    if (!caller && is_live(w))
        give_away(w, frame->result, MAY_KEEP);
    // What an assertion in the callee established still holds; its other branches are over.
    for (const Guard *guard = w->state.guards; guard && guard != guards; guard = guard->outer)
        if (guard->kind != GUARD_AFTER_EXIT)
            w->state.guards = guards;
    return is_live(w) ? frame->result : unknown_value(w);
}

static bool is_recursive(const Walker *w, Callee callee)
{
    for (const Activation *at = &w->frame->activation; at; at = at->call.activation)
        if (at->callee.function == callee.function)
            return true;
    return false;
}

static bool is_worth_entering(Walker *w, const Call *call)
{
    Callee callee = call->callee;
    Summary summary = summarise(w->summaries, callee.unit, callee_body(callee));
    // What a large framework calls through pointers is walked on its own later.
    bool matters = w->run || (summary.effects & (EFFECT_GPU | EFFECT_CLOCK));
    unsigned subjects = w->run ? SUBJECTS_OF_KERNEL : SUBJECTS_OF_HOST;
    if (!w->steps_left) {
        w->is_cut_short |= matters;
        return false;
    }
    if (w->frame->activation.depth >= DEEPEST_CALL) {
        if (matters)
            give_up(w->trace, call->place, subjects, "calls nest more than %d deep", DEEPEST_CALL);
        return false;
    }
    if (is_recursive(w, callee)) {
        if (w->run ? summary.effects & EFFECT_THREADS : matters)
            give_up(w->trace, call->place, subjects, "the recursive call of '%s' is not followed",
                    callee_name(callee));
        return false;
    }
    return matters || summary.size <= LARGEST_HELPER ||
           (summary.size <= LARGEST_HELPER_WHILE_PENDING &&
            !bitset_is_empty(timeline_pending(w->arena, &w->state.timeline)));
}

static Value call_body(Walker *w, const Call *call, const Frame *enclosing)
{
    // The host may call a kernel through a pointer, but that runs none of its body.
    bool is_stub = !w->run && (call->callee.function->flags & FUNCTION_KERNEL);
    if (!is_stub && is_worth_entering(w, call))
        return enter_function(w, call, enclosing);
    give_arguments(w, call, MAY_KEEP | MAY_WRITE);
    return skip_call(w, call);
}

static Value call_api(Walker *w, const Call *call)
{
    size_t first_event = w->trace->events.count;
    bool had_context = w->state.timeline.has_context;
    Value result = api_apply(w, call);
    if (had_context && !w->state.timeline.has_context)
        w->trace->last_reset = w->trace->events.count;
    if (!w->run)
        note_api_call(w, call, first_event);
    return result;
}

static const Closure *closure_at(Walker *w, const Sym *address)
{
    return sym_as_entity(refine(w, memory_load(w->symbols, w->state.memory, address).sym), ENTITY_CLOSURE);
}

Value perform_call(Walker *w, Call *call)
{
    if (!is_live(w))
        return unknown_value(w);
    const Function *function = call->callee.function;
    Value result;
    if (call->api) {
        result = call_api(w, call);
    } else if (!w->run && (function->flags & FUNCTION_DEVICE_BRANCH)) {
        result = call_unknown(w, call);
    } else if (function->body) {
        const Closure *lambda = (function->flags & FUNCTION_LAMBDA) && call->count
                                    ? closure_at(w, call->arguments[0].value.sym)
                                    : NULL;
        result =
            call_body(w, call, lambda && lambda->callee.unit == call->callee.unit ? lambda->frame : NULL);
    } else {
        give_arguments(w, call, MAY_KEEP | MAY_WRITE);
        result = function->flags & FUNCTION_LIBRARY ? call_library(w, call) : call_unknown(w, call);
    }
    if ((function->flags & FUNCTION_NO_RETURN) && is_live(w))
        w->state.status = PATH_EXITED;
    return result;
}

Value call_closure(Walker *w, Place place, Argument callee, const Argument *arguments, size_t count)
{
    const Closure *closure = sym_as_entity(callee.value.sym, ENTITY_CLOSURE);
    bool has_object = !closure || (closure->callee.function->flags & FUNCTION_METHOD);
    Call call = {place, .arguments = arena_array(w->arena, Argument, count + 1)};
    if (has_object)
        call.arguments[call.count++] = callee;
    for (size_t i = 0; i < count; i++)
        call.arguments[call.count++] = arguments[i];
    if (!closure)
        return call_unknown(w, &call);
    const Unit *unit = closure->callee.unit;
    call.callee = closure->callee;
    call.api =
        summaries_resolve(w->summaries, unit, (FunctionId)(call.callee.function - unit->functions.items)).api;
    return closure->frame && is_live(w) ? call_body(w, &call, closure->frame) : perform_call(w, &call);
}

static Call evaluate_arguments(Walker *w, const Node *node, const Sym *object)
{
    Call call = {here(w, node), .arguments = arena_array(w->arena, Argument, node->child_count + 1)};
    if (object)
        call.arguments[call.count++] = (Argument){value_of(object), call.place.site};
    for (size_t i = 0; i < node->child_count; i++) {
        const Node *argument = child(node, i);
        Value value = argument->kind == NODE_NONE ? (Value){0} : evaluate(w, argument);
        call.arguments[call.count++] = (Argument){value, {w->frame->unit, argument}};
    }
    if (node->kind != NODE_CALL_INDIRECT) {
        Resolution target = summaries_resolve(w->summaries, w->frame->unit, node->ref);
        call.callee = target.callee;
        call.api = target.api;
    }
    return call;
}

Value construct(Walker *w, const Sym *address, const Node *node)
{
    Call call = evaluate_arguments(w, node, address);
    Value result = perform_call(w, &call);
    note_class(w, address, w->frame->unit, type_of(w, node));
    return result;
}

static Value call_choice(Walker *w, const Sym *function, void *context)
{
    const Call *call = context;
    Argument callee = call->arguments[0];
    callee.value.sym = function;
    return call_closure(w, call->place, callee, call->arguments + 1, call->count - 1);
}

Value evaluate_call(Walker *w, const Node *node)
{
    Call call = evaluate_arguments(w, node, NULL);
    if (node->kind == NODE_CALL_INDIRECT)
        return with_each_choice(w, node, call.arguments[0].value.sym, call_choice, &call);
    if ((node->flags & NODE_VIRTUAL) && !call.api && !(call.callee.function->flags & FUNCTION_LIBRARY)) {
        Callee override = find_override(w, call.arguments[0].value.sym, call.callee);
        if (!override.function)
            return call_unknown(w, &call);
        call.callee = override;
    }
    return perform_call(w, &call);
}
