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
    case NODE_UNKNOWN:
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

static const char *type_name(const Unit *unit, TypeId type)
{
    return unit_string(unit, unit_type(unit, type)->name);
}

static void print_arguments(const Unit *unit, TemplateArguments arguments, FILE *out)
{
    for (size_t i = 0; i < arguments.count; i++) {
        const TemplateArgument *argument = unit_template_argument(unit, arguments, i);
        fputs(i ? ", " : "<", out);
        if (argument->is_number)
            fprintf(out, "%" PRId64, argument->number);
        else
            fputs(argument->type ? type_name(unit, argument->type) : "?", out);
    }
    fputs(arguments.count ? ">" : "", out);
}

static void print_assembly(const Unit *unit, const AsmText *assembly, FILE *out)
{
    fputs(" {", out);
    for (const char *at = unit_string(unit, assembly->code); *at; at++)
        fputc(*at == '\n' ? ' ' : *at, out);
    fprintf(out, "} (%s)%s", unit_string(unit, assembly->constraints),
            assembly->clobbers_memory ? " memory" : "");
}

static void print_heading(const Unit *unit, const Function *function, FILE *out)
{
    fprintf(out, "%s %s", function->flags & FUNCTION_KERNEL ? "kernel" : "function",
            unit_string(unit, function->name));
    print_arguments(unit, function->arguments, out);
    if (function->max_threads)
        fprintf(out, " threads %u", function->max_threads);
    if (function->cluster[0])
        fprintf(out, " cluster %u %u %u", function->cluster[0], function->cluster[1], function->cluster[2]);
    fputc('\n', out);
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
    if (node->kind == NODE_REAL)
        fprintf(out, " %g", node->real);
    if (node->kind == NODE_ASSEMBLY)
        print_assembly(unit, &unit->assemblies.items[node->value], out);
    if (node->type)
        fprintf(out, " : %s", type_name(unit, node->type));
    print_arguments(unit, unit_type(unit, node->type)->arguments, out);
    if (node->flags & NODE_AS_REFERENCE)
        fputs(" &", out);
    if (node->flags & NODE_OWN_ALLOCATOR)
        fputs(" by its own allocator", out);
    if (node->flags & NODE_PARALLEL)
        fputs(" in parallel", out);
    if (node->converted)
        fprintf(out, " as %s", type_name(unit, node->converted));
    if (node->kind == NODE_SIZEOF && node->ref)
        fprintf(out, " of %s", type_name(unit, node->ref));
    if ((node->kind == NODE_MEMBER || node->kind == NODE_FIELD) && node->value != OFFSET_UNKNOWN)
        fprintf(out, " at %" PRId64, node->value);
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
            print_heading(unit, function, out);
            print_node(unit, &unit->nodes.items[function->body], 1, out);
        }
    }
}
