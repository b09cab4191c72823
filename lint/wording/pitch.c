#include "wording/pitch.h"

const char *buffer_name(const Check *check, Argument pointer)
{
    const Object *buffer = object_of(size_in(pointer));
    Site site = {pointer.site.unit, pointer.site.node ? without_casts(pointer.site.node) : NULL};
    const char *written = site.node ? source_text(check, site) : NULL;
    bool is_named = site.node && written &&
                    (site.node->kind == NODE_VARIABLE || site.node->kind == NODE_MEMBER) &&
                    type_is_pointer(site_type(site));
    const char *name = is_named || !buffer || !buffer->name ? written : buffer->name;
    return name ? text_format(check->scratch, "'%s'", name) : "the buffer";
}

const char *size_text(const Check *check, const Sym *size)
{
    const char *text = local_text(check, size);
    return text ? text : "a computed number of";
}

const char *argument_text(const Check *check, Argument argument)
{
    // A field that was never set has the whole record for its site.
    TypeKind kind = unit_type(argument.site.unit, argument.site.node->type)->kind;
    const char *written = kind <= TYPE_REAL ? source_text(check, argument.site) : NULL;
    const char *value = local_text(check, size_in(argument));
    if (!written || (value && text_equal(written, value) && sym_is_constant(size_in(argument))))
        return value ? value : "given here";
    if (!value || text_equal(written, value) || sym_find(size_in(argument), ATOM_PITCH))
        return text_format(check->scratch, "'%s'", written);
    return text_format(check->scratch, "'%s' (%s)", written, value);
}

const char *actor_text(const Check *check, const Fault *fault)
{
    if (fault->run)
        return text_format(check->scratch, "kernel '%s'", callee_name(fault->run->kernel));
    if (fault->transfer)
        return fault->transfer->function;
    return object_of(size_in(fault->buffer))->allocation->function;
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
    const char *row = allocation ? local_text(check, size_in(allocation->width)) : NULL;
    const char *size = buffer->size && !allocation ? local_text(check, buffer->size) : NULL;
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
