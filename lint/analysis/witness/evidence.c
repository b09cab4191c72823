#include "analysis/symbolic/search.h"
#include "analysis/witness/readers.h"

Party party_of(Deed part)
{
    const int64_t *block = part.replay->block;
    const int64_t *grid = part.replay->scenario->grid;
    return (Party){part.action ? part.action->place : (Place){0},
                   part.action ? part.action->kind : ACTION_LOAD, part.thread,
                   (block[2] * grid[1] + block[1]) * grid[0] + block[0]};
}

// The array as the code calls it: dynamic shared memory goes by many names, and so do a host's buffers.
static const char *written_name(const Action *access)
{
    const Region *region = access->region;
    Site site = access->place.site;
    const Node *node = site.node;
    if (region->variable.variable && !region->is_dynamic)
        return region->name;
    while (node->child_count && node->kind != NODE_VARIABLE && node->kind != NODE_MEMBER)
        node = child(node, 0);
    if (node->kind == NODE_MEMBER && type_is_pointer(unit_type(site.unit, node->type)))
        return unit_string(site.unit, node->ref);
    while (node->child_count && node->kind != NODE_VARIABLE)
        node = child(node, 0);
    bool is_pointer = node->kind == NODE_VARIABLE && type_is_pointer(unit_type(site.unit, node->type));
    return is_pointer ? unit_string(site.unit, site.unit->variables.items[node->ref].name) : region->name;
}

static const char *array_name(const Action *access)
{
    const char *name = written_name(access);
    const char *scope_end = name ? strrchr(name, ':') : NULL;
    return scope_end ? scope_end + 1 : name;
}

Witness witness_from(WitnessKind kind, Deed first, Deed second)
{
    const Region *region = second.action->region;
    Witness witness = {kind, party_of(first.replay ? first : (Deed){second.replay}), party_of(second),
                       .address_doubt = second.action->offset.doubt, .path_doubt = second.action->path_doubt};
    if (first.action) {
        witness.address_doubt |= first.action->offset.doubt;
        witness.path_doubt |= first.action->path_doubt;
    }
    if (region) {
        witness.array = array_name(second.action);
        witness.has_two_names =
            first.action && first.action->region && array_name(first.action) != witness.array;
        witness.space = region->space;
        witness.buffer = region->object;
    }
    return witness;
}

Witness witness_copy(Arena *arena, Witness witness)
{
    Place *places[] = {&witness.first.place, &witness.second.place, &witness.loop, &witness.reading};
    Table copies = {0};
    for (size_t i = 0; i < COUNT_OF(places); i++)
        *places[i] = place_copy_sharing(arena, &copies, *places[i]);
    return witness;
}

Witness witness_of_signal(WitnessKind kind, Deed write, Deed signal)
{
    Witness witness = witness_from(kind, write, signal);
    witness.array = array_name(write.action);
    witness.address_doubt = 0;
    return witness;
}

const Action *split_between(const Replay *replay, const Action *action, int present, int absent)
{
    for (size_t i = action->index; i--;) {
        const Action *split = replay->actions.items[i];
        if (split->kind == ACTION_SPLIT &&
            ((threads_have(split->threads, present) && threads_have(split->others, absent)) ||
             (threads_have(split->others, present) && threads_have(split->threads, absent))))
            return split;
    }
    return NULL;
}

int first_thread_outside(const Threads *threads, const Threads *excluded, const Threads *within)
{
    for (int warp = 0; warp < MOST_WARPS; warp++) {
        uint32_t lanes = threads->warps[warp] & ~excluded->warps[warp] & within->warps[warp];
        if (lanes)
            return warp * WARP_SIZE + __builtin_ctz(lanes);
    }
    return -1;
}

Parting parting_of(const Action *split, const Action *missed)
{
    const Node *node = split->place.site.node;
    const Activation *function = split->place.activation;
    if (node->kind == NODE_LOOP)
        return PARTING_LOOP;
    if (common_activation(function, missed->place.activation) == function &&
        node_holds(node, place_in(missed->place, function).site.node))
        return PARTING_BRANCH;
    if (!contains_kind(node, NODE_RETURN))
        return PARTING_JUMP;
    return function->depth ? PARTING_RETURN : PARTING_EXIT;
}

bool shapes_grid(const KernelRun *run, const Atom *atom)
{
    for (size_t axis = 0; axis < 3; axis++)
        if (is_made_from(run->grid[axis], atom) || is_made_from(run->block[axis], atom))
            return true;
    return false;
}
