// Calls: into a body, a built-in's model, or code that is not visible.
#include "analysis/replay/builtins/builtins.h"

enum {
    DEEPEST_CALL = 64,
    MOST_ARGUMENTS = 64,
};

static void bind_parameter(Machine *m, const Invocation *call, size_t index, size_t argument)
{
    const Unit *unit = call->callee.unit;
    VariableId id = unit_parameter(unit, call->callee.function, index);
    const Type *type = unit_type(unit, unit->variables.items[id].type);
    Region *region = variable_region(m, unit, id);
    local_declare(m, region);
    if (argument >= call->count)
        return;
    Datum value = call->arguments[argument];
    // The caller of a template or of a function value could not know which parameters are references.
    const Node *written = call->written[argument];
    bool has_address = written && (written->flags & NODE_BY_REFERENCE);
    int64_t size = size_of_type(unit, type);
    if (type->kind == TYPE_REFERENCE && written && !has_address) {
        Region *copy = temporary_region(m, written, 0);
        local_store(m, copy, 0, size_of_type(unit, unit_type(unit, type->element)), value);
        value = region_pointer(copy);
    } else if (has_address && type->kind != TYPE_REFERENCE) {
        value = memory_read(m, call->node, value, (Action){.size = size}, format_of(type));
    }
    local_store(m, region, 0, size, datum_convert(m, value, format_of(type)));
}

// Variables have one home each, which a function that calls itself would overwrite.
static bool is_running(const Machine *m, Callee callee)
{
    for (const Activation *at = m->routine->activation; at; at = at->call.activation)
        if (at->callee.function == callee.function)
            return true;
    return false;
}

// A lambda and its class's method are two functions that are written in one place.
static uint64_t lambda_key(Callee lambda)
{
    return (uint64_t)callee_body(lambda)->span.file << 32 | callee_body(lambda)->span.begin;
}

Datum function_value(Machine *m, const Node *node)
{
    const Callee *function = &survey_target(m->surveys, m->routine->unit, node->ref)->callee;
    if (node->kind == NODE_LAMBDA && callee_body(*function) && m->routine->self.format == FORMAT_POINTER)
        *table_slot(m->arena, &m->lambda_objects, lambda_key(*function)) =
            arena_copy(m->arena, &m->routine->self, sizeof(Datum));
    return (Datum){numbers_of(1), .function = function, DATUM_HANDLE, FORMAT_BYTES};
}

// A lambda's `this` is that of the method that it was written in.
static Datum object_for(const Machine *m, const Invocation *call)
{
    uint32_t flags = call->callee.function->flags;
    if (flags & FUNCTION_LAMBDA) {
        const Datum *captured = table_get(&m->lambda_objects, lambda_key(call->callee));
        return captured ? *captured : m->routine->self;
    }
    return (flags & FUNCTION_METHOD) && call->count ? call->arguments[0] : m->routine->self;
}

Datum run_function(Machine *m, const Invocation *call)
{
    Calculator *c = m->calculator;
    Routine *caller = m->routine;
    const Function *function = call->callee.function;
    if (is_running(m, call->callee) || caller->activation->depth == DEEPEST_CALL)
        return run_unknown(m, call);
    size_t first = function->flags & FUNCTION_METHOD ? 1 : 0;
    for (size_t i = 0; i < function->parameter_count; i++)
        bind_parameter(m, call, i, first + i);
    Routine routine = {
        arena_new(m->arena, Activation, call->callee, place_of(m, call->node), caller->activation->depth + 1),
        call->callee.unit,
        .self = object_for(m, call),
        .result = datum_stand_in(DOUBT_ROUGH, FORMAT_BYTES),
        c->none,
        c->none,
        c->none};
    unsigned doubt = m->doubt;
    const Threads *entering = m->active;
    m->routine = &routine;
    run_statement(m, callee_body(call->callee));
    m->routine = caller;
    m->active = threads_both(c, entering, m->alive);
    routine.result.numbers.doubt |= m->doubt & ~doubt;
    m->doubt = doubt | (m->doubt & DOUBT_POLLED);
    c->work += 4;
    return routine.result;
}

Datum run_unknown(Machine *m, const Invocation *call)
{
    const char *reason = "it calls a function that could not be told";
    if (call->callee.function)
        reason = text_format(
            m->arena, callee_body(call->callee) ? "'%s' calls itself" : "the body of '%s' is not visible",
            callee_name(call->callee));
    for (size_t i = 0; i < call->count; i++) {
        Datum argument = call->arguments[i];
        datum_use(m, argument);
        Region *region = argument.format == FORMAT_POINTER ? region_of_pointer(m, argument) : NULL;
        if (region && region->space == SPACE_SHARED)
            stop_short(m, call->node, "%s", reason);
        if (!region || !argument_is_writable(m, call, i))
            continue;
        if (region->space == SPACE_LOCAL) {
            forget_local(m, call, i, datum_stand_in(DOUBT_UNKNOWN, FORMAT_BYTES));
        } else if (region->space != SPACE_PARAMETER) {
            region->has_unseen_writes = true;
            stop_short(m, call->node, "%s", reason);
        }
    }
    log_unknown_code(m, call->node, reason);
    return datum_stand_in(DOUBT_UNKNOWN, format_of(type_at(m, call->node)));
}

static Datum run_target(Machine *m, Invocation *call, const Builtin *builtin)
{
    const Function *function = call->callee.function;
    if (function && function->body)
        return run_function(m, call);
    if (function && (function->flags & FUNCTION_NO_RETURN)) {
        fail_assertion(m);
        return datum_integer(0);
    }
    if (builtin && call->count >= builtin->least_arguments) {
        call->detail = builtin->detail;
        return builtin->run(m, call);
    }
    return function && callee_is_provided(call->callee) ? run_library(m, call) : run_unknown(m, call);
}

Datum run_call(Machine *m, const Node *node, const Datum *constructed)
{
    Datum arguments[MOST_ARGUMENTS];
    const Node *written[MOST_ARGUMENTS];
    Invocation call = {node, .arguments = arguments, written};
    if (constructed) {
        arguments[0] = *constructed;
        written[call.count++] = NULL;
    }
    for (size_t i = 0; i < node->child_count && call.count < MOST_ARGUMENTS; i++) {
        arguments[call.count] = compute(m, child(node, i));
        written[call.count++] = child(node, i);
    }
    if (!m->active->count)
        return datum_integer(0);
    const CallTarget *target = NULL;
    if (node->kind != NODE_CALL_INDIRECT) {
        target = survey_target(m->surveys, m->routine->unit, node->ref);
    } else if (call.count && arguments[0].kind == DATUM_HANDLE && arguments[0].function) {
        Callee callee = *arguments[0].function;
        target = survey_target(m->surveys, callee.unit,
                               (FunctionId)(callee.function - callee.unit->functions.items));
        if (!(callee.function->flags & FUNCTION_METHOD))
            call = (Invocation){node, .arguments = arguments + 1, written + 1, call.count - 1};
    }
    if (!target || (node->flags & NODE_VIRTUAL))
        return run_unknown(m, &call);
    call.callee = target->callee;
    return run_target(m, &call, target->builtin);
}
