#include "fix/pitch.h"

#include "fix/fix.h"

const char *pitch_name(const Check *check, const Allocation *allocation)
{
    const char *holder = source_text(check, addressed(allocation->pitch_output.site));
    return holder && size_in(allocation->depth) ? text_format(check->scratch, "%s.pitch", holder) : holder;
}

void fix_with_own_pitch(Check *check, Finding *finding, const Fault *fault)
{
    const Object *buffer = object_of(size_in(fault->buffer));
    Site holder = addressed(buffer->allocation->pitch_output.site);
    if (!is_in_call(fault, fault->given) || !holder.node || holder.node->kind != NODE_VARIABLE ||
        buffer->created.activation != fault->place.activation)
        return;
    VariableId variable = holder.node->ref;
    if (variable_is_visible(fault->place, variable) &&
        !(holder.unit->variables.items[variable].flags & VARIABLE_GLOBAL) &&
        count_uses(callee_body(fault->place.activation->callee), variable, true) == 1)
        fix_by_replacing(check, finding, fault->given.site, pitch_name(check, buffer->allocation));
}

static const char *find_sizeof(const Check *check, Site site, int64_t size)
{
    const char *text =
        site.node->kind == NODE_SIZEOF && site.node->value == size ? source_text(check, site) : NULL;
    for (size_t i = 0; !text && i < site.node->child_count; i++)
        text = find_sizeof(check, (Site){site.unit, child(site.node, i)}, size);
    return text;
}

// The size of an element in words that are valid in the call, even in a template; or NULL.
static const char *sizeof_text(const Check *check, Site call, Site pointer, int64_t size)
{
    const char *text = find_sizeof(check, call, size);
    if (text || !pointer.node)
        return text;
    pointer.node = without_casts(pointer.node);
    bool is_name = pointer.node->kind == NODE_VARIABLE || pointer.node->kind == NODE_MEMBER;
    text = is_name && pointee_type(pointer)->size == size ? source_text(check, pointer) : NULL;
    return text ? text_format(check->scratch, "sizeof(*%s)", text) : NULL;
}

const char *sizeof_for(const Check *check, const Fault *fault, Argument argument)
{
    Site call = fault->owner ? fault->owner->object->created.site : (Site){0};
    if (call.node && is_argument_of(call, argument.site) && !argument.value.size_factor)
        return sizeof_text(check, call, addressed((Site){call.unit, child(call.node, 0)}),
                           fault->element_size);
    return is_in_call(fault, argument) && !argument.value.size_factor
               ? sizeof_text(check, fault->place.site, fault->buffer.site, fault->element_size)
               : NULL;
}

void fix_by_scaling(Check *check, Finding *finding, const Fault *fault, Argument argument)
{
    const Node *node = argument.site.node;
    if (is_in_call(fault, argument) && node->kind == NODE_BINARY && node->op == OP_DIVIDE &&
        without_casts(child(node, 1))->kind == NODE_SIZEOF &&
        without_casts(child(node, 1))->value == fault->element_size) {
        fix_by_replacing(check, finding, argument.site,
                         source_text(check, (Site){argument.site.unit, child(node, 0)}));
        return;
    }
    const char *text = source_text(check, argument.site);
    const char *size = sizeof_for(check, fault, argument);
    bool binds_loosely = node->kind == NODE_CONDITIONAL || node->kind == NODE_ASSIGN ||
                         (node->kind == NODE_BINARY && node->op != OP_MULTIPLY && node->op != OP_DIVIDE);
    fix_by_replacing(check, finding, argument.site,
                     text && size
                         ? text_format(check->scratch, binds_loosely ? "(%s) * %s" : "%s * %s", text, size)
                         : NULL);
}

// `n` of `n * sizeof(T)`.
static const char *unscaled_text(const Check *check, Site site)
{
    const Node *node = site.node;
    for (size_t i = 0; node->kind == NODE_BINARY && node->op == OP_MULTIPLY && i < 2; i++)
        if (without_casts(child(node, i))->kind == NODE_SIZEOF)
            return source_text(check, (Site){site.unit, child(node, 1 - i)});
    return NULL;
}

void fix_by_unscaling(Check *check, Finding *finding, const Fault *fault)
{
    if (is_in_call(fault, fault->given))
        fix_by_replacing(check, finding, fault->given.site, unscaled_text(check, fault->given.site));
}
