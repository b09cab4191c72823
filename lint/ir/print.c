#include "ir/print.h"

#include <inttypes.h>

static const char *referent_name(const Unit *unit, const Node *node)
{
    switch (node->kind) {
    case NODE_VARIABLE:
    case NODE_DECLARE:
        return unit_string(unit, unit->variables.items[node->ref].name);
    case NODE_FUNCTION:
    case NODE_CALL:
    case NODE_CONSTRUCT:
    case NODE_LAMBDA:
        return unit_string(unit, unit->functions.items[node->ref].name);
    case NODE_MEMBER:
    case NODE_FIELD:
    case NODE_LABEL:
    case NODE_GOTO:
        return unit_string(unit, node->ref);
    case NODE_GEOMETRY:
        return (const char *[]){"threadIdx", "blockIdx", "blockDim", "gridDim"}[node->ref];
    default:
        return operator_spelling(node->op);
    }
}

static void print_node(const Unit *unit, const Node *node, int depth, FILE *out)
{
    static const char *const kinds[] = {
#define X(name) #name,
        NODE_KINDS(X)
#undef X
    };
    fprintf(out, "%*s%s", depth * 2, "", kinds[node->kind]);
    if (*referent_name(unit, node))
        fprintf(out, " %s", referent_name(unit, node));
    if (node->kind == NODE_INTEGER || node->kind == NODE_SIZEOF || node->kind == NODE_GEOMETRY)
        fprintf(out, " %" PRId64, node->value);
    if (node->type)
        fprintf(out, " : %s", unit_string(unit, unit_type(unit, node->type)->name));
    fputc('\n', out);
    for (size_t i = 0; i < node->child_count; i++)
        print_node(unit, child(node, i), depth + 1, out);
}

void unit_print(const Unit *unit, FILE *out)
{
    vec_each (variable, &unit->variables) {
        if (variable->initialiser) {
            fprintf(out, "variable %s\n", unit_string(unit, variable->name));
            print_node(unit, &unit->nodes.items[variable->initialiser], 1, out);
        }
    }
    vec_each (function, &unit->functions) {
        if (function->body) {
            fprintf(out, "%s %s\n", function->flags & FUNCTION_KERNEL ? "kernel" : "function",
                    unit_string(unit, function->name));
            print_node(unit, &unit->nodes.items[function->body], 1, out);
        }
    }
}
