#include "analysis/device/promotion.h"

enum {
    DIVISION_COST = 8,
    FUNCTION_COST = 16,
    LEAST_COST = 4,
};

typedef struct {
    const Kernel *kernel;
    Map busy_loops; // by node
    Map seen;       // functions, in a busy loop and outside
    Promotions found;
    bool has_waste;
} Survey;

// What an expression of type double is made of.
typedef struct {
    bool is_meant;  // a value of type double, or a cast to it, is among its operands
    bool has_float; // so it is computed at run time
    bool has_variable;
    const Node *literal;
    bool is_inexact; // some literal is no float
    int operations;
    int cost;
} Makeup;

static bool is_real_of(const Unit *unit, TypeId id, int64_t size)
{
    return unit_type(unit, id)->kind == TYPE_REAL && unit_type(unit, id)->size == size;
}

static bool is_arithmetic(const Unit *unit, const Node *node)
{
    if (node->kind == NODE_CALL)
        return node->child_count && !unit->functions.items[node->ref].body;
    return node->kind == NODE_UNARY || node->kind == NODE_CONDITIONAL ||
           (node->kind == NODE_BINARY && node->op != OP_COMMA);
}

static void count_operation(Makeup *makeup, const Node *node)
{
    if (!makeup->has_variable || node->kind == NODE_UNARY || node->kind == NODE_CONDITIONAL)
        return;
    makeup->operations++;
    if (node->kind == NODE_CALL)
        makeup->cost += FUNCTION_COST;
    else
        makeup->cost += node->op == OP_DIVIDE ? DIVISION_COST : 1;
}

static Makeup makeup_of(const Unit *unit, const Node *node)
{
    bool is_literal = node->kind == NODE_REAL || node->kind == NODE_INTEGER;
    if (!is_real_of(unit, node->type, sizeof(double)))
        return (Makeup){.has_float = !is_literal && is_real_of(unit, node->type, sizeof(float)),
                        .has_variable = !is_literal};
    if (node->kind == NODE_REAL)
        return (Makeup){.literal = node, .is_inexact = (double)(float)node->real != node->real};
    if (!is_arithmetic(unit, node))
        return (Makeup){.is_meant = true};
    Makeup all = {0};
    for (size_t i = node->kind == NODE_CONDITIONAL; i < node->child_count; i++) {
        Makeup part = makeup_of(unit, child(node, i));
        all = (Makeup){all.is_meant || part.is_meant,
                       all.has_float || part.has_float,
                       all.has_variable || part.has_variable,
                       all.literal ? all.literal : part.literal,
                       all.is_inexact || part.is_inexact,
                       all.operations + part.operations,
                       all.cost + part.cost};
    }
    count_operation(&all, node);
    return all;
}

// What the operand of `user` wastes, if that rounds it to float.
static Makeup waste_of(const Unit *unit, const Node *user, const Node *operand)
{
    bool is_stored = user->kind == NODE_ASSIGN || user->kind == NODE_CAST;
    if (!is_real_of(unit, operand->type, sizeof(double)) ||
        !is_real_of(unit, is_stored ? user->type : operand->converted, sizeof(float)))
        return (Makeup){0};
    Makeup makeup = makeup_of(unit, operand);
    if (user->kind == NODE_ASSIGN && user->op != OP_NONE) {
        makeup.has_float = makeup.has_variable = true;
        count_operation(&makeup, user);
    }
    // One operation on two floats gives the same result in float, and the compiler knows that.
    bool is_narrowed = makeup.operations <= 1 && !makeup.is_inexact && makeup.cost < FUNCTION_COST;
    return makeup.is_meant || !makeup.has_float || !makeup.literal || is_narrowed ? (Makeup){0} : makeup;
}

static void survey_function(Survey *survey, Callee function, Site loop);

// `found` has one for outside the busy loops, and one for within.
static void survey_node(Survey *survey, Promotion found[2], const Node *node, Site loop)
{
    const Unit *unit = found->function.unit;
    if (map_get(&survey->busy_loops, (const void *)&node, sizeof(const Node *)).number)
        loop = (Site){unit, node};
    if (node->kind == NODE_CALL || node->kind == NODE_CONSTRUCT || node->kind == NODE_LAMBDA)
        survey_function(survey, (Callee){unit, &unit->functions.items[node->ref]}, loop);
    for (size_t i = 0; i < node->child_count; i++) {
        Makeup waste = waste_of(unit, node, child(node, i));
        Promotion *promotion = &found[loop.node != NULL];
        if (waste.cost) {
            survey->has_waste = true;
            vec_push(survey->kernel->trace->arena, &promotion->literals, (Site){unit, waste.literal});
            promotion->cost += waste.cost;
            promotion->loop = promotion->loop.node ? promotion->loop : loop;
        }
        survey_node(survey, found, child(node, i), loop);
    }
}

static void survey_function(Survey *survey, Callee function, Site loop)
{
    Arena *arena = survey->kernel->trace->arena;
    uintptr_t key[] = {(uintptr_t)function.function, loop.node != NULL};
    if (!callee_body(function) || !map_add(arena, &survey->seen, key, sizeof key))
        return;
    Promotion found[2] = {{function}, {function}};
    survey_node(survey, found, callee_body(function), loop);
    Promotion worse = found[found[1].cost >= LEAST_COST];
    if (worse.cost >= LEAST_COST)
        vec_push(arena, &survey->found, worse);
}

Promotions find_promotions(const Kernel *kernel)
{
    // Few kernels have any, and telling which loops are busy is dear.
    Survey survey = {kernel};
    survey_function(&survey, kernel->run->kernel, (Site){0});
    if (!survey.has_waste)
        return survey.found;
    survey = (Survey){kernel};
    vec_each (step, &kernel->run->steps)
        if (step->kind == STEP_LOOP_BEGIN && is_busy_loop(kernel, step->loop))
            map_slot(kernel->trace->arena, &survey.busy_loops, (const void *)&step->loop->place.site.node,
                     sizeof(const Node *))
                ->number = 1;
    survey_function(&survey, kernel->run->kernel, (Site){0});
    return survey.found;
}
