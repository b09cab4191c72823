#include "analysis/walk/summary.h"

#include "analysis/api/api.h"

enum {
    LARGEST_SIZE = 1 << 30,
};

static MapValue *slot_for(Summaries *summaries, Map *map, const void *key)
{
    return map_slot(summaries->arena, map, (const void *)&key, sizeof key);
}

Resolution summaries_resolve(Summaries *summaries, const Unit *unit, FunctionId id)
{
    MapValue *slot = slot_for(summaries, &summaries->resolutions, &unit->functions.items[id]);
    if (!slot->constant) {
        Callee callee = program_resolve(summaries->program, unit, id);
        const Api *api = api_of_wrapper(summaries->wrappers, callee_name(callee));
        if (!api && !callee.function->body)
            api = api_find(summaries->arena, &summaries->api_by_name, callee);
        slot->constant = arena_new(summaries->arena, Resolution, callee, api);
    }
    return *(const Resolution *)slot->constant;
}

const Node *assigned_variable(const Unit *unit, const Node *target)
{
    switch (target->kind) {
    case NODE_VARIABLE:
        return target;
    case NODE_MEMBER:
    case NODE_DEREFERENCE: {
        const Node *address = child(target, 0);
        if (address->kind == NODE_BINARY)
            address = child(address, 0);
        if (address->kind == NODE_ADDRESS)
            return assigned_variable(unit, child(address, 0));
        return unit_type(unit, address->type)->kind == TYPE_ARRAY ? assigned_variable(unit, address) : NULL;
    }
    default:
        return NULL;
    }
}

// Taking a global's address counts as writing it.
static const Node *written_global(const Unit *unit, const Node *node)
{
    if (node->kind != NODE_ASSIGN && node->kind != NODE_ADDRESS)
        return NULL;
    const Node *variable = assigned_variable(unit, child(node, 0));
    return variable && (unit->variables.items[variable->ref].flags & VARIABLE_GLOBAL) ? variable : NULL;
}

static FunctionId called_function(const Unit *unit, const Node *node)
{
    switch (node->kind) {
    case NODE_CALL:
    case NODE_CONSTRUCT:
    case NODE_LAMBDA:
        return node->ref;
    case NODE_DECLARE:
        return unit_type(unit, node->type)->destructor;
    case NODE_DELETE:
        return unit_type(unit, unit_type(unit, child(node, 0)->type)->element)->destructor;
    default:
        return 0;
    }
}

static void absorb(Summary *summary, Summary more)
{
    summary->effects |= more.effects;
    summary->size = summary->size + more.size < LARGEST_SIZE ? summary->size + more.size : LARGEST_SIZE;
}

static Summary summarise_call(Summaries *summaries, const Unit *unit, FunctionId id)
{
    Resolution target = summaries_resolve(summaries, unit, id);
    if (target.api)
        return (Summary){api_effects(target.api), 0};
    if (target.callee.function->body)
        return summarise(summaries, target.callee.unit, callee_body(target.callee));
    return (Summary){target.callee.function->flags & FUNCTION_LIBRARY ? 0 : EFFECT_UNKNOWN, 0};
}

static void scan(Summaries *summaries, const Unit *unit, const Node *node, Summary *summary)
{
    absorb(summary, (Summary){written_global(unit, node) ? EFFECT_WRITES_GLOBALS : 0, 1});
    if (node->kind == NODE_LAUNCH)
        summary->effects |= EFFECT_GPU;
    else if (node->kind == NODE_LOST)
        summary->effects |= EFFECT_UNKNOWN;
    else if (node->kind == NODE_CALL_INDIRECT || (node->flags & NODE_VIRTUAL))
        summary->effects |= EFFECT_INDIRECT;
    else if (node->kind == NODE_GEOMETRY ||
             (node->kind == NODE_VARIABLE && (unit->variables.items[node->ref].flags & VARIABLE_SHARED)))
        summary->effects |= EFFECT_THREADS;
    if (called_function(unit, node))
        absorb(summary, summarise_call(summaries, unit, called_function(unit, node)));
    for (size_t i = 0; i < node->child_count; i++)
        scan(summaries, unit, child(node, i), summary);
}

Summary summarise(Summaries *summaries, const Unit *unit, const Node *node)
{
    MapValue *slot = slot_for(summaries, &summaries->by_node, node);
    if (!slot->pointer) {
        // A recursive call finds this entry as far as it has got.
        slot->pointer = arena_array(summaries->arena, Summary, 1);
        scan(summaries, unit, node, slot->pointer);
    }
    return *(const Summary *)slot->pointer;
}

static void collect_globals(Summaries *summaries, const Unit *unit, const Node *node, Map *seen,
                            GlobalUses *globals)
{
    const Node *written = written_global(unit, node);
    const Variable *variable = written ? &unit->variables.items[written->ref] : NULL;
    if (variable && map_add(summaries->arena, seen, (const void *)&variable, sizeof(const Variable *)))
        vec_push(summaries->arena, globals, (GlobalUse){unit, written->ref});
    if (called_function(unit, node)) {
        Callee callee = summaries_resolve(summaries, unit, called_function(unit, node)).callee;
        const Node *body = callee_body(callee);
        if (body && (summarise(summaries, callee.unit, body).effects & EFFECT_WRITES_GLOBALS) &&
            map_add(summaries->arena, seen, (const void *)&body, sizeof(const Node *)))
            collect_globals(summaries, callee.unit, body, seen, globals);
    }
    for (size_t i = 0; i < node->child_count; i++)
        collect_globals(summaries, unit, child(node, i), seen, globals);
}

const GlobalUses *globals_written_by(Summaries *summaries, Callee callee)
{
    MapValue *slot = slot_for(summaries, &summaries->written_globals, callee.function);
    if (!slot->pointer) {
        slot->pointer = arena_array(summaries->arena, GlobalUses, 1);
        collect_globals(summaries, callee.unit, callee_body(callee), &(Map){0}, slot->pointer);
    }
    return slot->pointer;
}

static bool uses_variable(const Node *node, VariableId variable)
{
    for (size_t i = 0; i < node->child_count; i++)
        if (uses_variable(child(node, i), variable))
            return true;
    return node->kind == NODE_VARIABLE && node->ref == variable;
}

static bool is_arithmetic(const Node *node)
{
    for (size_t i = 0; i < node->child_count; i++)
        if (!is_arithmetic(child(node, i)))
            return false;
    return node->kind == NODE_GEOMETRY || node->kind == NODE_BINARY || node->kind == NODE_CAST ||
           node->kind == NODE_INTEGER || node->kind == NODE_VARIABLE;
}

// Leaves out those that only go into a variable that the function never uses.
static unsigned indices_in(Summaries *summaries, Callee function, const Node *node, Map *seen)
{
    const Unit *unit = function.unit;
    unsigned indices = 0;
    if (node->kind == NODE_GEOMETRY && node->ref <= GEOMETRY_BLOCK_INDEX)
        indices = (node->ref == GEOMETRY_THREAD_INDEX ? VARIES_THREAD_X : VARIES_BLOCK_X) << node->value;
    if (node->kind == NODE_CALL || node->kind == NODE_CONSTRUCT || node->kind == NODE_LAMBDA) {
        Callee callee = summaries_resolve(summaries, unit, node->ref).callee;
        const Node *body = callee_body(callee);
        if (body && map_add(summaries->arena, seen, (const void *)&body, sizeof(const Node *)))
            indices |= indices_in(summaries, callee, body, seen);
    }
    for (size_t i = 0; i < node->child_count; i++)
        indices |= indices_in(summaries, function, child(node, i), seen);
    bool is_idle = indices && node->kind == NODE_DECLARE && is_arithmetic(child(node, 0)) &&
                   !uses_variable(callee_body(function), node->ref);
    return is_idle ? 0 : indices;
}

unsigned indices_mentioned(Summaries *summaries, Callee callee)
{
    MapValue *slot = slot_for(summaries, &summaries->mentioned_indices, callee.function);
    if (!slot->constant)
        slot->constant = arena_new(summaries->arena, unsigned,
                                   indices_in(summaries, callee, callee_body(callee), &(Map){0}));
    return *(const unsigned *)slot->constant;
}
