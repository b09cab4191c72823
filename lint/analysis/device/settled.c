// Guards that the launch makes idle. With 3 blocks of 256 threads, `i < 1000` holds for every thread, so
// the walk folds it away; but it still shows how far the kernel was meant to go.
#include "analysis/device/extent.h"

void note_if_settled(Symbols *s, KernelRun *run, Place place, Operator op, const Sym *left, const Sym *right)
{
    const Sym *gap = sym_subtract(s, right, left);
    if (!(sym_varies(gap) & (VARIES_THREAD | VARIES_BLOCK)))
        return;
    bool is_right_larger = gap->range.low >= 0;
    bool holds = is_right_larger == (op == OP_LESS || op == OP_LESS_EQUAL);
    bool admits_equal = holds == (op == OP_LESS_EQUAL || op == OP_GREATER_EQUAL);
    const Sym *room = sym_offset(s, is_right_larger ? gap : sym_scale(s, gap, -1), admits_equal);
    if (room->range.low > 0)
        vec_push(s->arena, &run->settled, (Settled){place, room, holds, run->steps.count});
}

// Whether the test has the value `outcome` whenever the comparison comes out the other way.
static bool is_forced(const Node *test, const Settled *comparison, bool outcome)
{
    if (test == comparison->place.site.node)
        return outcome != comparison->holds;
    if (test->kind == NODE_CAST || (test->kind == NODE_UNARY && test->op == OP_NOT))
        return is_forced(child(test, 0), comparison, outcome == (test->kind == NODE_CAST));
    return test->kind == NODE_BINARY && test->op == (outcome ? OP_OR : OP_AND) &&
           (is_forced(child(test, 0), comparison, outcome) || is_forced(child(test, 1), comparison, outcome));
}

static bool holds_node(const Node *tree, const Node *node)
{
    for (size_t i = 0; tree != node && i < tree->child_count; i++)
        if (holds_node(child(tree, i), node))
            return true;
    return tree == node;
}

static bool returns(const Node *statement)
{
    if (statement->kind == NODE_BLOCK && statement->child_count)
        return returns(child(statement, statement->child_count - 1));
    return statement->kind == NODE_RETURN;
}

static bool keeps_from(const Node *tree, const Settled *comparison, const Node *node)
{
    for (int outcome = 0; (tree->kind == NODE_IF || tree->kind == NODE_CONDITIONAL) && outcome < 2;
         outcome++) {
        const Node *taken = child(tree, outcome ? 1 : 2);
        if (is_forced(child(tree, 0), comparison, outcome))
            return returns(taken) || holds_node(child(tree, outcome ? 2 : 1), node);
    }
    for (size_t i = 0; i < tree->child_count; i++)
        if (keeps_from(child(tree, i), comparison, node))
            return true;
    return false;
}

bool settled_governs(const KernelRun *run, const Settled *comparison, const Step *step)
{
    Place place = place_in(step->place, comparison->place.activation);
    return step >= run->steps.items + comparison->position &&
           place.activation == comparison->place.activation && comparison->place.statement &&
           keeps_from(comparison->place.statement, comparison, place.site.node);
}
