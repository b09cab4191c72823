#include "wording/pitch.h"

#include "fix/fix.h"

const char *buffer_name(const Check *check, Argument pointer)
{
    const Object *buffer = object_of(size_in(pointer));
    const char *name = buffer ? buffer->name : NULL;
    if (!name && pointer.site.node)
        name = source_text(check, (Site){pointer.site.unit, without_casts(pointer.site.node)});
    return name ? text_format(check->scratch, "'%s'", name) : "the buffer";
}

const char *size_text(const Check *check, const Sym *size)
{
    const char *text = sym_text(check->symbols, size);
    return text ? text : "a computed number of";
}

const char *argument_text(const Check *check, Argument argument)
{
    // A field that was never set has the whole record for its site.
    TypeKind kind = unit_type(argument.site.unit, argument.site.node->type)->kind;
    const char *written = kind <= TYPE_REAL ? source_text(check, argument.site) : NULL;
    const char *value = sym_text(check->symbols, size_in(argument));
    if (!written || (value && text_equal(written, value) && sym_is_constant(size_in(argument))))
        return value ? value : "given here";
    if (!value || text_equal(written, value) || sym_find(size_in(argument), ATOM_PITCH))
        return text_format(check->scratch, "'%s'", written);
    return text_format(check->scratch, "'%s' (%s)", written, value);
}

Site addressed(Site address)
{
    const Node *node = address.node ? without_casts(address.node) : NULL;
    return node && node->kind == NODE_ADDRESS ? (Site){address.unit, child(node, 0)} : (Site){0};
}

const char *pitch_name(const Check *check, const Allocation *allocation)
{
    const char *holder = source_text(check, addressed(allocation->pitch_output.site));
    return holder && size_in(allocation->depth) ? text_format(check->scratch, "%s.pitch", holder) : holder;
}

const char *actor_text(const Check *check, const Fault *fault)
{
    if (fault->run)
        return text_format(check->scratch, "kernel '%s'", callee_name(fault->run->kernel));
    if (fault->transfer)
        return fault->transfer->function;
    return object_of(size_in(fault->buffer))->allocation->function;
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

static size_t count_uses(const Node *node, VariableId variable, bool only_changes)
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

const char *given_text(const Check *check, const Fault *fault)
{
    return argument_text(check, (Argument){fault->given.value, fault_site(fault)});
}

void note_allocation(Check *check, Finding *finding, const Object *buffer)
{
    if (!buffer || buffer->kind == OBJECT_FOREIGN)
        return;
    const Allocation *allocation = buffer->allocation;
    const char *name = buffer_name(check, (Argument){value_of(buffer->address)});
    const char *row = allocation ? sym_text(check->symbols, size_in(allocation->width)) : NULL;
    const char *size = buffer->size && !allocation ? sym_text(check->symbols, buffer->size) : NULL;
    if (row)
        add_note(check, finding, buffer->created.site, "%s is allocated here, with %srows of %s %s", name,
                 allocation->pitch ? "padded " : "", row, allocation->pitch ? "bytes" : "elements");
    else if (size)
        add_note(check, finding, buffer->created.site, "%s is allocated here, with %s bytes", name, size);
    else
        add_note(check, finding, buffer->created.site, "%s is allocated here", name);
}

static bool covers(Location outer, Location inner)
{
    return outer.source == inner.source && outer.begin <= inner.begin && inner.end <= outer.end;
}

void note_fault(Check *check, Finding *finding, const Fault *fault)
{
    const Object *buffer = object_of(size_in(fault->buffer));
    if (!covers(location_of(check, fault->place.site), finding->location) && (fault->run || fault->transfer))
        add_note(check, finding, fault->place.site, "%s %s here", actor_text(check, fault),
                 fault->run ? "uses the buffer" : "is called");
    else if (fault->run)
        add_note(check, finding, check->trace->events.items[fault->run->position].place.site,
                 "it is launched here");
    if (buffer && !covers(location_of(check, buffer->created.site), finding->location))
        note_allocation(check, finding, buffer);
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
