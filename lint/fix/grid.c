#include "fix/grid.h"

// The operand as it is written, in parentheses if its operator binds less tightly than those allowed.
static const char *operand_text(const Check *check, Site site, Operator loosest)
{
    const char *text = source_text(check, site);
    const Node *node = site.node;
    while (node->kind == NODE_CAST)
        node = child(node, 0);
    bool is_loose = node->kind == NODE_CONDITIONAL || (node->kind == NODE_BINARY && node->op > loosest);
    return text && is_loose ? text_format(check->scratch, "(%s)", text) : text;
}

// The divisor is written twice, so it must be free of effects.
static bool is_pure(const Node *node)
{
    for (size_t i = 0; i < node->child_count; i++)
        if (!is_pure(child(node, i)))
            return false;
    return node->kind != NODE_ASSIGN && node->kind != NODE_CALL && node->kind != NODE_CALL_INDIRECT;
}

const char *rounded_up(const Check *check, Site division)
{
    if (!division.node || division.node->kind != NODE_BINARY || division.node->op != OP_DIVIDE)
        return NULL;
    Site divisor = {division.unit, child(division.node, 1)};
    const char *size = operand_text(check, (Site){division.unit, child(division.node, 0)}, OP_REMAINDER);
    const char *padding = operand_text(check, divisor, OP_REMAINDER);
    if (!size || !padding || !is_pure(divisor.node))
        return NULL;
    return text_format(check->scratch, "(%s + %s - 1) / %s", size, padding,
                       operand_text(check, divisor, OP_NONE));
}
