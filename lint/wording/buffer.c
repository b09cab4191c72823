#include "wording/buffer.h"

#include "analysis/pitch/blame.h"
#include "analysis/pitch/sizes.h"

const char *object_name(const Check *check, const Object *buffer)
{
    return buffer_name(check, (Argument){value_of(buffer->address)});
}

const char *bytes_text(const Check *check, const Sym *size)
{
    return text_format(check->scratch, "%s byte%s", size_text(check, size), sym_is(size, 1) ? "" : "s");
}

const char *launched_name(const Check *check, const Launch *launch)
{
    return launch->kernel.function ? text_format(check->scratch, "kernel '%s'", callee_name(launch->kernel))
                                   : "the kernel";
}

Site own_site(const Check *check, Place place)
{
    while (!location_of(check, place.site).source && place.activation && place.activation->call.activation)
        place = place.activation->call;
    return place.site;
}

void note_origin(Check *check, Finding *finding, const Object *buffer)
{
    Location origin = location_of(check, buffer->created.site);
    bool stands_there = origin.source == finding->location.source &&
                        origin.begin <= finding->location.begin && finding->location.end <= origin.end;
    if (stands_there || !origin.source)
        return;
    if (buffer->kind == OBJECT_LOCAL)
        add_note(check, finding, buffer->created.site, "%s is declared here", object_name(check, buffer));
    else
        note_allocation(check, finding, buffer);
}

bool always_holds(Place place, Site pointer, const Object *buffer)
{
    const Node *node = pointer.node ? without_casts(pointer.node) : NULL;
    if (!node || node->kind != NODE_VARIABLE || buffer->created.activation != place.activation ||
        (pointer.unit->variables.items[node->ref].flags & VARIABLE_GLOBAL))
        return false;
    size_t changes = count_uses(callee_body(place.activation->callee), node->ref, true);
    if (!buffer->origin || !buffer->origin->output.node)
        return !changes && buffer->kind == OBJECT_LOCAL;
    const Node *output = addressed(buffer->origin->output).node;
    return changes == 1 && output && output->kind == NODE_VARIABLE && output->ref == node->ref;
}

Site definition_of(const Check *check, Callee function)
{
    return (Site){function.unit, arena_new(check->scratch, Node, .span = function.function->span)};
}

void note_slot(Check *check, Finding *finding, const Slot *slot)
{
    add_note(check, finding, slot->allocation, "it is allocated here");
}
