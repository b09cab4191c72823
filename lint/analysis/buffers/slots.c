#include "analysis/buffers/slots.h"

#include "analysis/api/api.h"
#include "analysis/pitch/sizes.h"

// The reading of one function's body.
typedef struct {
    Slots *slots;
    const Unit *unit;
    Arena scratch;
    VEC(Slot *) named;
    Owner *released; // the class whose members it releases
    bool allocates;
} Scan;

static const char *class_name(const Unit *unit, const Node *member)
{
    return unit_string(unit, unit_type(unit, unit_type(unit, child(member, 0)->type)->element)->name);
}

static void *entry_for(Arena *arena, MapValue *entry, size_t size)
{
    if (!entry->pointer)
        entry->pointer = arena_alloc(arena, size);
    return entry->pointer;
}

static Slot *member_slot(Slots *slots, const char *class, const char *name)
{
    Arena *arena = slots->summaries->arena;
    uint64_t key[] = {hash_bytes(class, strlen(class)), hash_bytes(name, strlen(name))};
    Slot *slot = entry_for(arena, map_slot(arena, &slots->slots, key, sizeof key), sizeof(Slot));
    slot->owner = entry_for(arena, map_slot_text(arena, &slots->owners, class), sizeof(Owner));
    return slot;
}

// A member has its slot here whatever its object is, since any code may assign it.
static Slot *slot_of(Slots *slots, const Unit *unit, const Node *node)
{
    Arena *arena = slots->summaries->arena;
    if (unit_type(unit, node->type)->kind != TYPE_POINTER)
        return NULL;
    if (node->kind == NODE_MEMBER)
        return *class_name(unit, node)
                   ? member_slot(slots, class_name(unit, node), unit_string(unit, node->ref))
                   : NULL;
    if (node->kind != NODE_VARIABLE || !(unit->variables.items[node->ref].flags & VARIABLE_GLOBAL))
        return NULL;
    const Variable *global = program_resolve_global(slots->summaries->program, unit, node->ref).variable;
    return entry_for(arena, map_slot(arena, &slots->slots, (const void *)&global, sizeof(const Variable *)),
                     sizeof(Slot));
}

static const Api *api_called_by(const Scan *scan, const Node *node)
{
    return node->kind == NODE_CALL ? summaries_resolve(scan->slots->summaries, scan->unit, node->ref).api
                                   : NULL;
}

static void note_allocation(Scan *scan, Slot *slot, const Node *call, ObjectKind kind)
{
    const Api *api = api_called_by(scan, call);
    scan->allocates = true;
    slot->is_set_otherwise |= slot->allocation.node && slot->kind != kind;
    if (slot->allocation.node)
        return;
    size_t bytes = api ? strcspn(api->roles, "n") : 0;
    slot->kind = kind;
    slot->allocation = (Site){scan->unit, call};
    slot->allocator = api ? allocator_of(kind) : ALLOCATOR_NEW;
    slot->function = api ? unit_string(scan->unit, scan->unit->functions.items[call->ref].name) : "new";
    if (api && api->roles[bytes] && bytes < call->child_count)
        slot->bytes = (Site){scan->unit, child(call, bytes)};
}

static void note_assignment(Scan *scan, Slot *slot, const Node *value)
{
    value = without_casts(value);
    const Api *api = api_called_by(scan, value);
    if ((value->kind == NODE_NEW && !(value->flags & NODE_OWN_ALLOCATOR)) ||
        (api && api_allocated_kind(api) == OBJECT_HEAP))
        note_allocation(scan, slot, value, OBJECT_HEAP);
    else if (value->kind != NODE_NONE && !(value->kind == NODE_INTEGER && !value->value) &&
             slot_of(scan->slots, scan->unit, value) != slot)
        slot->is_set_otherwise = true;
}

static void note_address_use(Scan *scan, Slot *slot, const Node *user, size_t position)
{
    const Api *api = position ? NULL : api_called_by(scan, user);
    if (user->kind == NODE_INITIALISE && !position)
        note_assignment(scan, slot, child(user, 1));
    else if (api && api_allocated_kind(api) != OBJECT_FOREIGN)
        note_allocation(scan, slot, user, api_allocated_kind(api));
    else
        slot->is_set_otherwise = true;
}

static void note_use(Scan *scan, Slot *slot, const Node *user, size_t position)
{
    const Api *api = api_called_by(scan, user);
    if (user->kind == NODE_ASSIGN && !position) {
        note_assignment(scan, slot, user->op == OP_NONE ? child(user, 1) : user);
    } else if (user->kind == NODE_DELETE || (api && api_releases(api))) {
        slot->releasers |= 1U << (api ? (Allocator)api->detail : ALLOCATOR_NEW);
        scan->released = slot->owner ? slot->owner : scan->released;
    } else if (user->kind == NODE_CALL || user->kind == NODE_CALL_INDIRECT) {
        slot->is_lent |= !api || api_may_pin(api);
    } else if (user->kind == NODE_ASSIGN || user->kind == NODE_DECLARE || user->kind == NODE_RETURN ||
               user->kind == NODE_INITIALISE || user->kind == NODE_LIST || user->kind == NODE_FIELD ||
               user->kind == NODE_CONSTRUCT || user->kind == NODE_CONDITIONAL) {
        slot->is_copied = true;
    }
}

// A list such as `{pointer, count}` sets members without naming them.
static void note_listed_members(Scan *scan, const Node *list)
{
    const char *class = unit_string(scan->unit, unit_type(scan->unit, list->type)->name);
    for (size_t i = 0; i < list->child_count; i++) {
        const Node *field = child(list, i);
        if (field->kind == NODE_FIELD && type_is_pointer(unit_type(scan->unit, child(field, 0)->type)))
            note_assignment(scan, member_slot(scan->slots, class, unit_string(scan->unit, field->ref)),
                            child(field, 0));
    }
}

static void scan_node(Scan *scan, const Node *user)
{
    if (user->kind == NODE_LIST)
        note_listed_members(scan, user);
    for (size_t i = 0; i < user->child_count; i++) {
        const Node *operand = without_casts(child(user, i));
        const Node *named = operand->kind == NODE_ADDRESS ? child(operand, 0) : operand;
        Slot *slot = slot_of(scan->slots, scan->unit, named);
        if (slot && named == operand)
            note_use(scan, slot, user, i);
        else if (slot)
            note_address_use(scan, slot, user, i);
        if (slot)
            vec_push(&scan->scratch, &scan->named, slot);
        scan_node(scan, slot ? named : operand);
    }
}

static void scan_function(Slots *slots, Callee function)
{
    Scan scan = {slots, function.unit};
    scan_node(&scan, callee_body(function));
    bool cleans_up = scan.released && !scan.allocates;
    if (cleans_up && !scan.released->clean_up.function)
        scan.released->clean_up = function;
    if (cleans_up && (function.function->flags & FUNCTION_INCOMPLETE))
        scan.released->has_lost_clean_up = true;
    vec_each (slot, &scan.named)
        (*slot)->is_in_clean_up |= cleans_up;
    arena_free(&scan.scratch);
}

static void fill(Slots *slots)
{
    slots->is_filled = true;
    vec_each (unit, &slots->summaries->program->units)
        vec_each (function, &(*unit)->functions)
            if (function->body && !(function->flags & (FUNCTION_KERNEL | FUNCTION_DEVICE_ONLY)))
                scan_function(slots, (Callee){*unit, function});
}

const Slot *slot_named_by(const Trace *trace, Site pointer)
{
    const Node *node = pointer.node ? without_casts(pointer.node) : NULL;
    if (!node || (node->kind == NODE_MEMBER && without_casts(child(node, 0))->kind != NODE_THIS))
        return NULL;
    const Slot *slot = slot_of(trace->slots, pointer.unit, node);
    if (slot && !trace->slots->is_filled)
        fill(trace->slots);
    return slot && slot->allocation.node && !slot->is_set_otherwise ? slot : NULL;
}
