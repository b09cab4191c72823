#include "analysis/replay/survey.h"

#include "analysis/replay/builtins/builtins.h"
#include "analysis/replay/builtins/ptx.h"

const CallTarget *survey_target(Surveys *surveys, const Unit *unit, FunctionId id)
{
    void **slot = table_slot(surveys->arena, &surveys->targets, (uintptr_t)&unit->functions.items[id]);
    if (!*slot) {
        Callee callee = program_resolve(surveys->program, unit, id);
        *slot = arena_new(surveys->arena, CallTarget, callee,
                          callee_body(callee) ? NULL : builtin_find(surveys, callee));
    }
    return *slot;
}

static unsigned survey_callee(Surveys *surveys, const Unit *unit, FunctionId id)
{
    const CallTarget *target = survey_target(surveys, unit, id);
    const Node *body = callee_body(target->callee);
    if (body)
        return survey(surveys, target->callee.unit, body) & ~(HOLDS_RETURN | HOLDS_BREAK | HOLDS_ASSIGNMENT);
    if (target->callee.function->flags & FUNCTION_NO_RETURN)
        return HOLDS_EXIT;
    if (target->builtin)
        return target->builtin->holds;
    return callee_is_provided(target->callee) ? 0 : HOLDS_OTHER_WAIT;
}

static unsigned survey_own(Surveys *surveys, const Unit *unit, const Node *node)
{
    const Node *candidates = call_candidates(unit, node);
    if (candidates)
        return survey(surveys, unit, candidates);
    switch (node->kind) {
    case NODE_CALL_INDIRECT:
    case NODE_LOST:
        return HOLDS_OTHER_WAIT;
    case NODE_GEOMETRY:
        if (node->ref > GEOMETRY_BLOCK_INDEX)
            return 0;
        return (node->ref == GEOMETRY_THREAD_INDEX ? HOLDS_THREAD_X : HOLDS_BLOCK_X) << node->value;
    case NODE_VARIABLE:
        return unit->variables.items[node->ref].flags & VARIABLE_SHARED ? HOLDS_SHARED : 0;
    case NODE_CALL:
    case NODE_CONSTRUCT:
    case NODE_LAMBDA:
    case NODE_FUNCTION:
        return survey_callee(surveys, unit, node->ref);
    case NODE_ASSEMBLY:
        return ptx_program(surveys, unit, node)->holds;
    case NODE_RETURN:
    case NODE_GOTO:
        return HOLDS_RETURN;
    case NODE_BREAK:
    case NODE_CONTINUE:
        return HOLDS_BREAK;
    case NODE_ASSIGN:
        return HOLDS_ASSIGNMENT;
    default:
        return 0;
    }
}

static unsigned survey_tree(Surveys *surveys, const Unit *unit, const Node *node)
{
    unsigned holds = survey_own(surveys, unit, node);
    for (size_t i = 0; i < node->child_count; i++) {
        const Node *part = child(node, i);
        holds |= part->kind == NODE_BLOCK ? survey(surveys, unit, part) : survey_tree(surveys, unit, part);
    }
    return node->kind == NODE_LOOP ? holds & ~HOLDS_BREAK : holds;
}

unsigned survey(Surveys *surveys, const Unit *unit, const Node *node)
{
    unsigned *holds = table_get(&surveys->holdings, (uintptr_t)node);
    if (!holds) {
        // A function that calls itself finds this entry, still empty.
        holds = arena_array(surveys->arena, unsigned, 1);
        *table_slot(surveys->arena, &surveys->holdings, (uintptr_t)node) = holds;
        *holds = survey_tree(surveys, unit, node);
    }
    return *holds;
}
