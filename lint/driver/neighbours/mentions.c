#include "driver/neighbours/mentions.h"

#include "analysis/api/api.h"

typedef struct {
    Arena *arena;
    Arena *scratch;
    const Unit *unit;
    Mentions *by_function;
    FunctionId *readings; // by variable: the import whose result it holds
    FunctionId *entered;  // by variable: the last function that took in its initialiser
    FunctionId current;
    VEC(const Node *) pending;
    VEC(const Node *) differences;
} Scan;

static void mention(Scan *scan, Import what, const Node *node)
{
    if (what.function || what.variable)
        vec_push(scan->arena, &scan->by_function[scan->current].all, (Mention){what, node});
}

// Making an object brings in what is called on it unseen: its destructor and its overrides.
static void mention_class(Scan *scan, TypeId id, const Node *node)
{
    const Type *type = unit_type(scan->unit, id);
    mention(scan, (Import){type->destructor}, node);
    for (uint32_t i = 0; i < type->member_count; i++) {
        const Member *member = &scan->unit->members.items[type->first_member + i];
        if (member->kind == MEMBER_VIRTUAL_METHOD)
            mention(scan, (Import){member->method}, node);
        else if (member->kind == MEMBER_BASE && member->type != id)
            mention_class(scan, member->type, node);
    }
}

static const Node *without_conversions(const Node *node)
{
    while ((node->kind == NODE_CAST || node->kind == NODE_CONSTRUCT || node->kind == NODE_DEREFERENCE) &&
           node->child_count == 1)
        node = child(node, 0);
    return node;
}

static FunctionId source_of_value(const Scan *scan, const Node *node)
{
    node = without_conversions(node);
    if (node->kind == NODE_VARIABLE)
        return scan->readings[node->ref];
    const Function *function = node->kind == NODE_CALL ? &scan->unit->functions.items[node->ref] : NULL;
    return function && function_is_import(function) && !function->parameter_count ? node->ref : 0;
}

static void note_value(Scan *scan, VariableId variable, const Node *value)
{
    if (without_conversions(value)->kind == NODE_CALL && !scan->readings[variable])
        scan->readings[variable] = source_of_value(scan, value);
}

static bool is_parameter(const Scan *scan, const Node *node)
{
    const Function *function = &scan->unit->functions.items[scan->current];
    node = without_conversions(node);
    for (size_t i = 0; node->kind == NODE_VARIABLE && i < function->parameter_count; i++)
        if (unit_parameter(scan->unit, function, i) == node->ref)
            return true;
    return false;
}

static void note_variable(Scan *scan, const Node *node)
{
    const Variable *variable = &scan->unit->variables.items[node->ref];
    if (scan->entered[node->ref] == scan->current)
        return;
    scan->entered[node->ref] = scan->current;
    if (variable_is_import(variable))
        mention(scan, (Import){.variable = node->ref}, node);
    if (variable->initialiser)
        vec_push(scan->scratch, &scan->pending, &scan->unit->nodes.items[variable->initialiser]);
}

static void note_node(Scan *scan, const Node *node)
{
    switch (node->kind) {
    case NODE_CALL:
    case NODE_FUNCTION:
    case NODE_LAMBDA:
        mention(scan, (Import){node->ref}, node);
        break;
    case NODE_CONSTRUCT:
        mention(scan, (Import){node->ref}, node);
        mention_class(scan, node->type, node);
        break;
    case NODE_DECLARE:
        note_value(scan, node->ref, child(node, 0));
        mention_class(scan, node->type, node);
        break;
    case NODE_NEW:
        mention_class(scan, unit_type(scan->unit, node->type)->element, node);
        break;
    case NODE_DELETE:
        mention_class(scan, unit_type(scan->unit, child(node, 0)->type)->element, node);
        break;
    case NODE_VARIABLE:
        note_variable(scan, node);
        break;
    case NODE_ASSIGN:
        if (child(node, 0)->kind == NODE_VARIABLE)
            note_value(scan, child(node, 0)->ref, child(node, 1));
        break;
    case NODE_BINARY:
        if (node->op == OP_SUBTRACT)
            vec_push(scan->scratch, &scan->differences, node);
        break;
    case NODE_LAUNCH:
        scan->by_function[scan->current].traits |=
            TRAIT_GPU | (is_parameter(scan, child(node, LAUNCH_BLOCK)) ? TRAIT_TAKES_GEOMETRY : 0);
        break;
    default:
        break;
    }
}

static void scan_body(Scan *scan, const Node *body)
{
    vec_push(scan->scratch, &scan->pending, body);
    while (scan->pending.count) {
        const Node *node = scan->pending.items[--scan->pending.count];
        note_node(scan, node);
        for (size_t i = 0; i < node->child_count; i++)
            vec_push(scan->scratch, &scan->pending, child(node, i));
    }
}

unsigned traits_of_api(const Api *api)
{
    return TRAIT_KNOWN | (api->flags & API_GPU ? TRAIT_GPU : 0) | (api->flags & API_CLOCK ? TRAIT_CLOCK : 0) |
           (api->flags & API_ASYNC ? TRAIT_ASYNC : 0);
}

Mentions *unit_mentions(Arena *arena, Map *api_index, const Unit *unit)
{
    Arena scratch = {0};
    Scan scan = {arena,
                 &scratch,
                 unit,
                 arena_array(arena, Mentions, unit->functions.count),
                 arena_array(&scratch, FunctionId, unit->variables.count),
                 arena_array(&scratch, FunctionId, unit->variables.count)};
    for (scan.current = 1; scan.current < unit->functions.count; scan.current++) {
        Callee function = {unit, &unit->functions.items[scan.current]};
        const Api *api = callee_body(function) ? NULL : api_find(arena, api_index, function);
        if (api)
            scan.by_function[scan.current].traits = traits_of_api(api);
        else if (callee_body(function))
            scan_body(&scan, callee_body(function));
    }
    // An unseen function whose results are subtracted from each other is most likely a clock.
    vec_each (difference, &scan.differences) {
        FunctionId source = source_of_value(&scan, child(*difference, 0));
        if (source && source == source_of_value(&scan, child(*difference, 1)))
            scan.by_function[source].traits |= TRAIT_CLOCK;
    }
    arena_free(&scratch);
    return scan.by_function;
}
