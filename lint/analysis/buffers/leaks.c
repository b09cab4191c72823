#include "analysis/buffers/leaks.h"

#include "analysis/buffers/buffers.h"
#include "analysis/pitch/blame.h"
#include "analysis/pitch/sizes.h"

enum {
    BYTES_OF_A_SCALAR = 16,
};

static bool releases(const Event *event, const Object *buffer)
{
    return event->kind == EVENT_RELEASE && may_point_into(event->release->pointer.value.sym, buffer);
}

static const Node *last_statement(const Node *node)
{
    return node->kind == NODE_BLOCK && node->child_count ? last_statement(child(node, node->child_count - 1))
                                                         : node;
}

// The `return` of `if (test) return;`, if the caller cannot tell it from the function's end. One that comes
// with a message or another result is an error exit.
static const Node *plain_return(Place branch)
{
    if (branch.site.node->kind != NODE_IF)
        return NULL;
    const Node *taken = child(branch.site.node, 1);
    taken = taken->kind == NODE_BLOCK && taken->child_count == 1 ? child(taken, 0) : taken;
    if (taken->kind != NODE_RETURN || contains_kind(child(branch.site.node, 0), NODE_CALL))
        return NULL;
    const Unit *unit = branch.site.unit;
    const Node *end = last_statement(callee_body(branch.activation->callee));
    bool is_alike = child(taken, 0)->kind == NODE_NONE ||
                    (end->kind == NODE_RETURN && child(end, 0)->kind == NODE_INTEGER &&
                     is_written_within((Site){unit, child(end, 0)}, (Site){unit, child(taken, 0)}));
    return is_alike ? taken : NULL;
}

static bool leaves_unreleased(const Trace *trace, const Event *allocation, const Guard *stay)
{
    Symbols *s = trace->symbols;
    const Guard *leave = guard_push(s, stay->outer, sym_not(s, stay->condition), GUARD_BRANCH, stay->place);
    for (const Event *event = allocation; event < trace->events.items + trace->events.count; event++)
        if (releases(event, allocation->buffer) && guards_compatible(s, event->guards, leave))
            return false;
    return true;
}

// The release stands under the guards that the returns before it have left.
static Site early_return(const Trace *trace, const Event *allocation)
{
    const Event *release = &vec_last(&trace->events);
    while (release > allocation && !releases(release, allocation->buffer))
        release--;
    if (guards_common(release->guards, allocation->guards) != allocation->guards)
        return (Site){0};
    for (const Guard *guard = release->guards; guard && guard != allocation->guards; guard = guard->outer) {
        bool is_own = guard->kind == GUARD_AFTER_RETURN &&
                      guard->place.activation == allocation->buffer->origin->holder;
        const Node *exit = is_own ? plain_return(guard->place) : NULL;
        if (exit && leaves_unreleased(trace, allocation, guard))
            return (Site){guard->place.site.unit, exit};
    }
    return (Site){0};
}

static Leak leak_of_member(const Trace *trace, const Origin *origin)
{
    const Slot *slot = origin->output.node ? slot_named_by(trace, addressed(origin->output)) : NULL;
    if (!slot || !slot->owner || !slot->owner->clean_up.function || slot->owner->has_lost_clean_up ||
        slot->releasers || slot->is_copied || slot->is_in_clean_up || origin->may_be_released)
        return (Leak){0};
    return (Leak){LEAK_MEMBER, .clean_up = slot->owner->clean_up};
}

static bool is_allocated_once(const Trace *trace, const Event *allocation)
{
    size_t count = 0;
    vec_each (event, &trace->events)
        count += event->kind == EVENT_NEW_BUFFER && event->place.site.node == allocation->place.site.node;
    return callee_is_main(trace->root) && !allocation->loop && count == 1;
}

Leak find_leak(const Trace *trace, const Event *allocation)
{
    const Origin *origin = allocation->buffer->origin;
    // Resetting the device releases everything.
    if (!is_cuda(origin->allocator) || trace->last_reset > origin->position)
        return (Leak){0};
    Leak leak = {LEAK_LOCAL};
    if (origin->is_kept) {
        leak = leak_of_member(trace, origin);
    } else if (!origin->holder->has_returned || callee_is_main(origin->holder->callee)) {
        leak.kind = LEAK_NONE;
    } else if (origin->may_be_released) {
        leak.exit = early_return(trace, allocation);
        leak.kind = leak.exit.node ? LEAK_EARLY_RETURN : LEAK_NONE;
    }
    const Sym *size = allocation->buffer->size;
    leak.is_negligible = leak.kind && (is_allocated_once(trace, allocation) ||
                                       (size && !allocation->loop && size->range.high <= BYTES_OF_A_SCALAR));
    return leak;
}
