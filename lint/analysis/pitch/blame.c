#include "analysis/pitch/blame.h"

Site addressed(Site address)
{
    const Node *node = address.node ? without_casts(address.node) : NULL;
    return node && node->kind == NODE_ADDRESS ? (Site){address.unit, child(node, 0)} : (Site){0};
}

bool is_argument_of(Site call, Site argument)
{
    return call.unit == argument.unit && call.node->child_count && argument.node >= child(call.node, 0) &&
           argument.node < child(call.node, call.node->child_count);
}

bool is_in_call(const Fault *fault, Argument argument)
{
    return !fault->run && is_argument_of(fault->place.site, argument.site) &&
           fault_site(fault).node == fault->given.site.node;
}

size_t count_uses(const Node *node, VariableId variable, bool only_changes)
{
    bool changes = node->kind == NODE_ASSIGN || node->kind == NODE_ADDRESS;
    const Node *used = only_changes && changes ? child(node, 0) : node;
    size_t count = (changes || !only_changes) && used->kind == NODE_VARIABLE && used->ref == variable;
    for (size_t i = 0; i < node->child_count; i++)
        count += count_uses(child(node, i), variable, only_changes);
    return count;
}

// The caller's argument for a parameter that has no other use than this one.
static const Node *handed_on(const Node *node, const Activation *activation)
{
    Callee callee = activation->callee;
    const Node *call = activation->call.site.node;
    node = without_casts(node);
    if (!activation->call.activation || call->kind != NODE_CALL || node->kind != NODE_VARIABLE ||
        count_uses(callee_body(callee), node->ref, false) != 1)
        return NULL;
    size_t first = callee.function->flags & FUNCTION_METHOD ? 1 : 0;
    for (size_t i = 0; i < callee.function->parameter_count && first + i < call->child_count; i++)
        if (unit_parameter(callee.unit, callee.function, i) == node->ref)
            return child(call, first + i);
    return NULL;
}

// A function that knows the type of the elements is as likely to have left out the sizeof itself.
static bool is_callers_concern(const Fault *fault)
{
    Site pointer = fault->buffer.site;
    if (fault->cause == CAUSE_ELEMENTS_FOR_BYTES || fault->cause == CAUSE_ROW_TABLE)
        return pointer.node && pointee_type(pointer)->kind == TYPE_VOID;
    return fault->cause == CAUSE_FOREIGN_PITCH || fault->cause == CAUSE_SWAPPED_PITCHES ||
           fault->cause == CAUSE_DENSE_STRIDE || fault->cause == CAUSE_ABOVE_PITCH;
}

Site fault_site(const Fault *fault)
{
    Site site = fault->given.site;
    if (!fault->transfer || !is_callers_concern(fault))
        return site;
    for (Place call = fault->place; is_argument_of(call.site, site); call = call.activation->call) {
        const Node *argument = handed_on(site.node, call.activation);
        if (!argument || !argument->span.file)
            break;
        site = (Site){call.activation->call.site.unit, argument};
    }
    return site;
}
