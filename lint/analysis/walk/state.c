// Forking paths and joining them again.
#include "analysis/walk/walker.h"

#include "analysis/host/timeline.h"

typedef struct {
    Symbols *symbols;
    const Sym *condition;
} Selection;

static Value select_contents(void *context, const Object *object, Value a, Value b)
{
    (void)object;
    const Selection *selection = context;
    return value_select(selection->symbols, selection->condition, a, b);
}

static State join_where(Walker *w, const Sym *condition, State a, State b)
{
    return (State){
        .memory = memory_merge(w->symbols, a.memory, b.memory, select_contents,
                               &(Selection){w->symbols, condition}),
        .guards = guards_common(a.guards, b.guards),
        .timeline = timeline_join(w->symbols, condition, &a, &b),
    };
}

State state_join(Walker *w, State a, State b)
{
    if (a.status != PATH_LIVE || b.status != PATH_LIVE)
        return a.status <= b.status ? a : b;
    return join_where(w, guards_telling_apart(w->symbols, a.guards, b.guards), a, b);
}

void jump_to(Walker *w, Target *target, PathStatus status)
{
    if (!is_live(w))
        return;
    target->state = state_join(w, target->state, w->state);
    w->state.status = status;
}

const Sym *decide(Walker *w, const Sym *condition)
{
    Symbols *s = w->symbols;
    condition = sym_truth(s, condition);
    if (sym_is_constant(condition))
        return condition;
    if (guards_imply(s, w->state.guards, condition))
        return sym_constant(s, 1);
    return guards_imply(s, w->state.guards, sym_not(s, condition)) ? sym_constant(s, 0) : condition;
}

const Sym *refine(Walker *w, const Sym *sym)
{
    return guards_refine(w->symbols, w->state.guards, sym);
}

void assume(Walker *w, const Sym *condition, GuardKind kind, const Node *node)
{
    w->state.guards = guard_push(w->symbols, w->state.guards, condition, kind, here(w, node));
}

static GuardKind guard_after(PathStatus status)
{
    if (status == PATH_JUMPED)
        return GUARD_AFTER_JUMP;
    return status == PATH_RETURNED ? GUARD_AFTER_RETURN : GUARD_AFTER_EXIT;
}

// The guards of a branch that is over, whose other side did not come back.
static const Guard *outlast(Walker *w, const Guard *guard, const Guard *before, GuardKind kind)
{
    if (!guard || guard == before)
        return guard;
    return guard_push(w->symbols, outlast(w, guard->outer, before, kind), guard->condition,
                      guard->kind == GUARD_BRANCH ? kind : guard->kind, guard->place);
}

// Both sides came back, but some paths within them may have left: `if (a) { if (b) return; }`.
static void keep_departures(Walker *w, const Node *node, const Guard *a, const Guard *b, const Guard *before)
{
    const Guard *departure = a != before && a->kind != GUARD_BRANCH ? a : b;
    if (departure == before || departure->kind == GUARD_BRANCH || departure->kind == GUARD_AFTER_EXIT)
        return;
    Symbols *s = w->symbols;
    assume(w, sym_or(s, guards_condition(s, a, before), guards_condition(s, b, before)), departure->kind,
           node);
}

static Value walk_side(Walker *w, const Node *node, const Sym *condition, const Node *side)
{
    assume(w, condition, GUARD_BRANCH, node);
    if (node->kind != NODE_IF)
        return side ? evaluate(w, side) : value_of(condition);
    execute(w, side);
    return value_of(condition);
}

Value branch(Walker *w, const Node *node, const Sym *condition, const Node *then, const Node *otherwise)
{
    if (sym_is_constant(condition))
        return walk_side(w, node, condition, condition->constant ? then : otherwise);
    const Node *test = child(node, 0);
    State before = w->state;
    Value a = walk_side(w, node->kind == NODE_IF ? node : test, condition, then);
    State first = w->state;
    w->state = before;
    Value b = walk_side(w, node->kind == NODE_IF ? node : test, sym_not(w->symbols, condition), otherwise);
    State second = w->state;
    if (first.status == PATH_LIVE && second.status == PATH_LIVE) {
        w->state = join_where(w, condition, first, second);
        if (w->state.guards == before.guards && first.guards && second.guards)
            keep_departures(w, node, first.guards, second.guards, before.guards);
        return node->kind == NODE_IF ? a : value_select(w->symbols, condition, a, b);
    }
    w->state = state_join(w, first, second);
    PathStatus departed = first.status == PATH_LIVE ? second.status : first.status;
    w->state.guards = outlast(w, w->state.guards, before.guards, guard_after(departed));
    return first.status == PATH_LIVE ? a : b;
}
