// Executing statements other than loops.
#include "analysis/walk/walker.h"

#include "analysis/host/team.h"
#include "analysis/host/timeline.h"

// The `switch` whose body is being walked.
typedef struct {
    const Node *node;
    const Sym *value;
    State entry;
    const Sym *unmatched; // no `case` applies
} Dispatch;

static void resume_jumps(Walker *w, StringId label)
{
    vec_each (jump, &w->frame->jumps) {
        if (jump->label == label) {
            w->state = state_join(w, w->state, jump->state);
            jump->state = NO_PATH;
        }
    }
}

// A jump backwards is never resumed: the path that does not take it stands for the last trip.
static void execute_goto(Walker *w, const Node *node)
{
    vec_push(w->arena, &w->frame->jumps, (Jump){node->ref, w->state});
    w->state.status = PATH_JUMPED;
    if (w->loop)
        w->loop->leaves_early = true;
    if (w->run)
        w->run->has_goto = true;
}

static const Sym *case_condition(Walker *w, const Dispatch *dispatch, const Node *label)
{
    if (child(label, 0)->kind == NODE_NONE)
        return dispatch->unmatched;
    return sym_equal(w->symbols, dispatch->value, evaluate(w, child(label, 0)).sym);
}

static State enter_case(Walker *w, const Dispatch *dispatch, const Node *label)
{
    State current = w->state;
    w->state = dispatch->entry;
    const Sym *condition = decide(w, label ? case_condition(w, dispatch, label) : dispatch->unmatched);
    assume(w, condition, GUARD_BRANCH, dispatch->node);
    State entered = sym_is(condition, 0) ? NO_PATH : w->state;
    w->state = current;
    return entered;
}

static void execute_block(Walker *w, const Node *block, const Dispatch *dispatch)
{
    size_t scope = w->frame->scope.count;
    for (size_t i = 0; i < block->child_count; i++) {
        const Node *statement = child(block, i);
        if (statement->kind == NODE_LABEL)
            resume_jumps(w, statement->ref);
        else if (statement->kind != NODE_CASE)
            execute(w, statement);
        else if (dispatch)
            w->state = state_join(w, w->state, enter_case(w, dispatch, statement));
    }
    if (!(block->flags & NODE_SCOPELESS)) {
        leave_scope(w, scope, NULL);
        w->frame->scope.count = scope;
    }
}

static void execute_switch(Walker *w, const Node *node)
{
    Symbols *s = w->symbols;
    const Node *body = child(node, 1);
    Dispatch dispatch = {node, evaluate(w, child(node, 0)).sym, .unmatched = sym_constant(s, 1)};
    dispatch.entry = w->state;
    bool has_default = false;
    for (size_t i = 0; i < body->child_count; i++) {
        const Node *label = child(body, i);
        if (label->kind == NODE_CASE && child(label, 0)->kind == NODE_NONE)
            has_default = true;
        else if (label->kind == NODE_CASE)
            dispatch.unmatched =
                sym_and(s, dispatch.unmatched, sym_not(s, case_condition(w, &dispatch, label)));
    }
    Target *outer = w->frame->breaks;
    Target breaks = {has_default ? NO_PATH : enter_case(w, &dispatch, NULL), w->frame->scope.count};
    w->frame->breaks = &breaks;
    w->state = NO_PATH;
    execute_block(w, body, &dispatch);
    w->frame->breaks = outer;
    w->state = state_join(w, breaks.state, w->state);
    w->state.guards = dispatch.entry.guards;
}

static void execute_declaration(Walker *w, const Node *node)
{
    Object *object = declare_local(w, node->ref, node);
    const Node *initialiser = child(node, 0);
    bool decays = type_of(w, node)->kind == TYPE_ARRAY && initialiser->kind == NODE_STRING;
    if (!decays)
        initialise(w, object->address, initialiser);
    vec_push(w->arena, &w->frame->scope, (Local){node->ref, object, here(w, node)});
}

static void execute_return(Walker *w, const Node *node)
{
    Frame *frame = w->frame;
    const Node *expression = child(node, 0);
    Value result = expression->kind == NODE_NONE ? constant_value(w, 0) : evaluate(w, expression);
    // A returned local becomes the caller's object and is not destroyed here.
    bool moves = expression->kind == NODE_VARIABLE && type_of(w, expression)->kind == TYPE_RECORD;
    leave_scope(w, 0, moves ? bound_object(frame, expression->ref) : NULL);
    finish_function(w, node, result);
    for (Loop *loop = w->loop; loop && loop->place.activation == &frame->activation;
         loop = (Loop *)loop->outer)
        loop->leaves_early = true;
}

static void execute_jump(Walker *w, Target *target)
{
    if (target) {
        leave_scope(w, target->scope, NULL);
        jump_to(w, target, PATH_JUMPED);
    }
}

// A handler is an error path: it is checked, but where it leads is not followed.
static void execute_handler(Walker *w, const Node *handler)
{
    Frame *frame = w->frame;
    Frame before = *frame;
    frame->breaks = frame->continues = &(Target){NO_PATH, frame->scope.count};
    timeline_may_drain(w);
    execute(w, handler);
    frame->breaks = before.breaks;
    frame->continues = before.continues;
    frame->returns = before.returns;
    frame->result = before.result;
    frame->jumps.count = before.jumps.count;
}

static void execute_try(Walker *w, const Node *node)
{
    State entry = w->state;
    execute(w, child(node, 0));
    for (size_t i = 1; i < node->child_count; i++) {
        const Node *handler = child(node, i);
        if (!(summarise(w->summaries, w->frame->unit, handler).effects & (EFFECT_GPU | EFFECT_CLOCK)))
            continue;
        const Sym *throws = sym_truth(w->symbols, sym_opaque(w->symbols));
        State completed = w->state;
        // The body has got anywhere between its start and its end.
        w->state.status = PATH_LIVE;
        w->state.guards = entry.guards;
        w->state = state_join(w, entry, w->state);
        assume(w, throws, GUARD_BRANCH, handler);
        execute_handler(w, handler);
        w->state = completed;
        assume(w, sym_not(w->symbols, throws), GUARD_AFTER_EXIT, handler);
    }
}

void execute(Walker *w, const Node *node)
{
    if (!is_live(w))
        return;
    const Node *outer = w->frame->statement;
    w->frame->statement = node;
    w->team_depth += (node->flags & NODE_PARALLEL) != 0;
    switch (node->kind) {
    case NODE_NONE:
        break;
    case NODE_BLOCK:
        execute_block(w, node, NULL);
        break;
    case NODE_TRY:
        execute_try(w, node);
        break;
    case NODE_DECLARE:
        execute_declaration(w, node);
        break;
    case NODE_INITIALISE:
        initialise(w, evaluate(w, child(node, 0)).sym, child(node, 1));
        break;
    case NODE_IF:
        branch(w, node, evaluate_condition(w, child(node, 0)), child(node, 1), child(node, 2));
        break;
    case NODE_LOOP:
        execute_loop(w, node);
        break;
    case NODE_SWITCH:
        execute_switch(w, node);
        break;
    case NODE_GOTO:
        execute_goto(w, node);
        break;
    case NODE_BREAK:
        execute_jump(w, w->frame->breaks);
        break;
    case NODE_CONTINUE:
        execute_jump(w, w->frame->continues);
        break;
    case NODE_RETURN:
        execute_return(w, node);
        break;
    default:
        evaluate(w, node);
    }
    if (node->flags & NODE_PARALLEL)
        leave_team(w);
    if (w->frame->has_waiting_temporary)
        timeline_may_drain(w);
    w->frame->has_waiting_temporary = false;
    w->frame->statement = outer;
}
