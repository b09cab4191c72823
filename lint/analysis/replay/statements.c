// Statements other than branches and loops.
#include "analysis/replay/machine.h"

enum {
    MOST_JUMPS_BACK = 4,
};

// The `switch` whose body is being run.
typedef struct {
    const Node *node;
    Datum value;
    const Threads *entering;
    const Threads *unmatched;
} Cases;

static void join(Machine *m, const Threads *threads)
{
    m->active = threads_either(m->calculator, m->active, threads);
}

// Moves the active threads to those that wait for a jump's target.
static void jump(Machine *m, const Threads **waiting)
{
    *waiting = threads_either(m->calculator, *waiting, m->active);
    m->active = m->calculator->none;
}

void leave_kernel(Machine *m)
{
    m->alive = threads_without(m->calculator, m->alive, m->active);
    m->active = m->calculator->none;
}

// An assertion that fails on the sizes that were chosen shows that the program does not admit them.
void fail_assertion(Machine *m)
{
    m->replay->is_rejected = true;
    m->replay->always_traps |= !m->doubt && !m->has_read_geometry;
    leave_kernel(m);
}

static bool resume_jumps(Machine *m, StringId label)
{
    bool any = false;
    vec_each (pending, &m->routine->jumps) {
        if (pending->label == label && pending->threads->count) {
            join(m, pending->threads);
            pending->threads = m->calculator->none;
            any = true;
        }
    }
    return any;
}

static const Threads *matching(Machine *m, const Cases *cases, const Node *label)
{
    if (child(label, 0)->kind == NODE_NONE)
        return cases->unmatched;
    Datum is_equal = compute_operator(m, label, OP_EQUAL, cases->value, compute(m, child(label, 0)));
    return threads_both(m->calculator, cases->entering,
                        threads_where(m->calculator, datum_force(m, is_equal)));
}

static void run_from(Machine *m, const Node *block, size_t first, const Cases *cases)
{
    bool follows_return = false;
    for (size_t i = first; i < block->child_count; i++) {
        const Node *statement = child(block, i);
        // A shortcut for trivial inputs may turn the whole block away from its real work.
        if (follows_return && note_reach(m, statement, m->doubt, m->active->count))
            follows_return = false;
        follows_return |= statement->kind == NODE_IF && m->active->count &&
                          (survey(m->surveys, m->routine->unit, statement) & HOLDS_RETURN);
        if (statement->kind == NODE_LABEL) {
            resume_jumps(m, statement->ref);
        } else if (statement->kind != NODE_CASE) {
            run_statement(m, statement);
        } else if (cases) {
            const Threads *entering = matching(m, cases, statement);
            log_split(m, cases->node, cases->entering,
                      (Verdict){entering, datum_force(m, cases->value).doubt});
            join(m, entering);
        }
    }
}

// Threads that jumped back run the rest of the block again, while the others wait at its end.
static void run_block(Machine *m, const Node *block, const Cases *cases)
{
    run_from(m, block, 0, cases);
    int rounds = 0;
    for (size_t i = 0; m->routine->jumps.count && i < block->child_count; i++) {
        const Threads *finished = m->active;
        m->active = m->calculator->none;
        while (child(block, i)->kind == NODE_LABEL && resume_jumps(m, child(block, i)->ref)) {
            if (++rounds > MOST_JUMPS_BACK) {
                stop_short(m, child(block, i),
                           "a loop made with `goto` was followed for its first trips only");
                leave_kernel(m);
                break;
            }
            run_from(m, block, i + 1, NULL);
            jump(m, &finished);
        }
        m->active = finished;
    }
}

static void run_switch(Machine *m, const Node *node)
{
    Calculator *c = m->calculator;
    const Node *body = child(node, 1);
    Cases cases = {node, compute(m, child(node, 0))};
    cases.entering = cases.unmatched = m->active;
    bool has_default = false;
    for (size_t i = 0; i < body->child_count; i++) {
        const Node *label = child(body, i);
        if (label->kind == NODE_CASE && child(label, 0)->kind == NODE_NONE)
            has_default = true;
        else if (label->kind == NODE_CASE)
            cases.unmatched = threads_without(c, cases.unmatched, matching(m, &cases, label));
    }
    const Threads *outer = m->routine->broken;
    unsigned doubt = m->doubt;
    m->doubt |= datum_force(m, cases.value).doubt;
    m->confirmed &= doubt;
    m->routine->broken = has_default ? c->none : cases.unmatched;
    m->active = c->none;
    run_block(m, body, &cases);
    join(m, m->routine->broken);
    m->routine->broken = outer;
    m->doubt = survey(m->surveys, m->routine->unit, node) & HOLDS_RETURN ? m->doubt : doubt;
}

static void run_declaration(Machine *m, const Node *node)
{
    const Unit *unit = m->routine->unit;
    const Variable *variable = &unit->variables.items[node->ref];
    if (variable->flags & (VARIABLE_GLOBAL | VARIABLE_SHARED))
        return;
    Region *region = variable_region(m, unit, node->ref);
    local_declare(m, region);
    initialise_at(m, region_pointer(region), unit_type(unit, variable->type), child(node, 0));
}

static void run_return(Machine *m, const Node *node)
{
    Routine *routine = m->routine;
    const Function *function = routine->activation->callee.function;
    Datum value =
        datum_convert(m, compute(m, child(node, 0)), format_of(unit_type(routine->unit, function->result)));
    routine->result = routine->returned->count ? datum_select(m, m->active, value, routine->result) : value;
    if (routine->activation->depth)
        jump(m, &routine->returned);
    else
        leave_kernel(m);
}

static void run_kind(Machine *m, const Node *node)
{
    switch (node->kind) {
    case NODE_NONE:
        break;
    case NODE_BLOCK:
        run_block(m, node, NULL);
        break;
    case NODE_DECLARE:
        run_declaration(m, node);
        break;
    case NODE_INITIALISE:
        initialise_at(m, compute(m, child(node, 0)), type_at(m, node), child(node, 1));
        break;
    case NODE_IF:
        run_branch(m, node);
        break;
    case NODE_LOOP:
        run_loop(m, node);
        break;
    case NODE_SWITCH:
        run_switch(m, node);
        break;
    case NODE_GOTO:
        vec_push(m->arena, &m->routine->jumps, (PendingJump){node->ref, m->active});
        m->active = m->calculator->none;
        break;
    case NODE_BREAK:
        jump(m, &m->routine->broken);
        break;
    case NODE_CONTINUE:
        jump(m, &m->routine->continued);
        break;
    case NODE_RETURN:
        run_return(m, node);
        break;
    default:
        compute(m, node);
    }
}

void run_statement(Machine *m, const Node *node)
{
    // A label inside a block may still be jumped to.
    if (!m->active->count && (node->kind != NODE_BLOCK || !m->routine->jumps.count))
        return;
    if (m->calculator->work > WORK_OF_REPLAY && !m->is_probing) {
        if (!m->replay->is_cut_short)
            stop_short(m, node, "the kernel is too long to replay to its end");
        m->replay->is_cut_short = true;
        leave_kernel(m);
        return;
    }
    const Node *outer = m->routine->statement;
    m->routine->statement = node;
    run_kind(m, node);
    m->routine->statement = outer;
}
