// Conditions, and the two sides of an `if` or a `?:`.
#include "analysis/replay/machine.h"

static Verdict test_logical(Machine *m, const Node *node, bool presumed)
{
    Calculator *c = m->calculator;
    const Threads *before = m->active;
    unsigned doubt = m->doubt;
    Verdict left = test_condition(m, child(node, 0), presumed);
    bool is_and = node->op == OP_AND;
    const Threads *undecided = is_and ? left.passing : threads_without(c, before, left.passing);
    if (!undecided->count)
        return left;
    if (undecided != before && (survey(m->surveys, m->routine->unit, child(node, 1)) & HOLDS_MEETING))
        log_split(m, node, before, (Verdict){undecided, left.doubt});
    m->active = undecided;
    m->doubt |= left.doubt;
    Verdict right = test_condition(m, child(node, 1), presumed);
    m->active = before;
    m->doubt = doubt;
    return (Verdict){is_and ? right.passing : threads_either(c, left.passing, right.passing),
                     left.doubt | right.doubt};
}

Verdict test_condition(Machine *m, const Node *condition, bool presumed)
{
    Calculator *c = m->calculator;
    if (condition->kind == NODE_NONE)
        return (Verdict){m->active};
    if (condition->kind == NODE_BINARY && (condition->op == OP_AND || condition->op == OP_OR))
        return test_logical(m, condition, presumed);
    if (condition->kind == NODE_UNARY && condition->op == OP_NOT) {
        Verdict opposite = test_condition(m, child(condition, 0), !presumed);
        return (Verdict){threads_without(c, m->active, opposite.passing), opposite.doubt};
    }
    Numbers truth = datum_force(m, datum_convert(m, compute(m, condition), FORMAT_BOOL));
    if (!truth.column && (truth.doubt & (DOUBT_ROUGH | DOUBT_UNKNOWN)))
        truth.base = presumed;
    return (Verdict){threads_both(c, m->active, threads_where(c, truth)), truth.doubt};
}

void log_split(Machine *m, const Node *node, const Threads *before, Verdict verdict)
{
    const Threads *others = threads_without(m->calculator, before, verdict.passing);
    if (verdict.passing->count && others->count)
        log_action(m, node,
                   (Action){ACTION_SPLIT, .threads = verdict.passing, .others = others,
                            .offset.doubt = verdict.doubt});
}

static unsigned holdings_of(const Machine *m, const Node *side)
{
    return side->kind == NODE_NONE ? 0 : survey(m->surveys, m->routine->unit, side);
}

// Whether the side does nothing but jump away or fail.
static bool only_leaves(const Node *side, unsigned holds)
{
    return (holds & (HOLDS_RETURN | HOLDS_BREAK | HOLDS_EXIT)) && !(holds & (HOLDS_MEETING | HOLDS_SHARED)) &&
           side->kind != NODE_IF;
}

// The first thread mostly has chores of its own, in which it must not count on taking a rare branch too.
static const Threads *all_but_first(Machine *m)
{
    const Threads *others = threads_both(m->calculator, m->active, threads_where(m->calculator, m->rank));
    return others->count ? others : m->active;
}

// Sends threads to a side that uses shared memory, if made-up data keep them all from it.
static Verdict take_rare_side(Machine *m, Verdict verdict, const unsigned holds[2], const bool leaves[2],
                              bool is_of_own_data)
{
    size_t idle = verdict.passing->count ? 1 : 0;
    if ((idle && verdict.passing != m->active) || !(holds[idle] & HOLDS_SHARED) || leaves[idle] ||
        (verdict.doubt & (DOUBT_DATA | DOUBT_TICKET | DOUBT_POLLED)) != DOUBT_DATA)
        return verdict;
    // The usual side may hold rare branches of its own, so it is left out only for every other seed.
    if (idle && (holds[0] & HOLDS_SHARED) && m->scenario->plan.seed % 2)
        return verdict;
    const Threads *takers = is_of_own_data && !(holds[idle] & HOLDS_MEETING) ? all_but_first(m) : m->active;
    return (Verdict){idle ? threads_without(m->calculator, m->active, takers) : takers,
                     verdict.doubt | DOUBT_ROUGH};
}

// Made-up data must not turn the whole block away before its work begins.
static Verdict decide(Machine *m, const Node *node, const unsigned holds[2])
{
    bool leaves[] = {only_leaves(child(node, 1), holds[0]), only_leaves(child(node, 2), holds[1])};
    bool presumed = leaves[0] != leaves[1]
                        ? leaves[1]
                        : child(node, 2)->kind == NODE_NONE || m->scenario->plan.seed % 2 == 0;
    size_t comparisons = m->calculator->data_comparisons;
    Verdict verdict = test_condition(m, child(node, 0), presumed);
    bool is_of_own_data = m->calculator->data_comparisons != comparisons;
    const Threads *staying = leaves[0] ? m->calculator->none : m->active;
    bool all_leave = verdict.passing == (leaves[0] ? m->active : m->calculator->none);
    bool fails = holds[!leaves[0]] & HOLDS_EXIT;
    if (leaves[0] != leaves[1] && verdict.passing != staying &&
        (verdict.doubt & (DOUBT_DATA | DOUBT_HIDDEN)) &&
        (fails || (all_leave && (!m->trip || !m->trip->number) && !(verdict.doubt & DOUBT_TICKET))))
        verdict = (Verdict){staying, verdict.doubt | DOUBT_ROUGH};
    if (m->scenario->plan.takes_rare_branches)
        verdict = take_rare_side(m, verdict, holds, leaves, is_of_own_data);
    // A volatile that is merely compared is no flag.
    if (!(verdict.doubt & DOUBT_TICKET) && !((holds[0] | holds[1]) & (HOLDS_BREAK | HOLDS_RETURN)))
        verdict.doubt &= ~DOUBT_POLLED;
    return verdict;
}

bool note_reach(Machine *m, const Node *code, unsigned doubt, bool is_reached)
{
    Replay *replay = m->replay;
    if ((!doubt && !is_reached) || m->is_probing ||
        !(holdings_of(m, code) & (HOLDS_BARRIER | HOLDS_WARP_BARRIER | HOLDS_SHARED)))
        return false;
    void **noted = table_slot(m->arena, &m->noted, (uintptr_t)code + 1 + is_reached);
    if (*noted)
        return true;
    *noted = m;
    if (is_reached)
        vec_push(m->arena, &replay->reached, code);
    else
        vec_push(m->arena, &replay->unreached, place_of(m, code));
    return true;
}

// A barrier that the choices keep everyone from may be there just for the inputs that need it.
static void pass_over(Machine *m, const Node *side, unsigned holds, Verdict verdict, bool has_other_side)
{
    note_reach(m, side, verdict.doubt, false);
    if (verdict.doubt && !has_other_side && !(holds & HOLDS_SHARED) &&
        (holds & (HOLDS_BARRIER | HOLDS_WARP_BARRIER)))
        log_action(m, side, (Action){ACTION_MAY_WAIT});
}

Datum run_branch(Machine *m, const Node *node)
{
    Calculator *c = m->calculator;
    const unsigned holds[] = {holdings_of(m, child(node, 1)), holdings_of(m, child(node, 2))};
    Verdict verdict = decide(m, node, holds);
    const Threads *before = m->active;
    const Threads *takers[] = {verdict.passing, threads_without(c, before, verdict.passing)};
    const Threads *after = c->none;
    unsigned doubt = m->doubt;
    unsigned confirmed = m->confirmed;
    unsigned lasting = 0;
    Datum values[2] = {0};
    log_split(m, node, before, verdict);
    for (size_t side = 0; side < 2; side++) {
        const Node *code = child(node, side + 1);
        m->active = takers[side]->count ? takers[side] : before;
        m->doubt = doubt | verdict.doubt;
        m->confirmed &= ~verdict.doubt;
        if (!takers[side]->count) {
            pass_over(m, code, holds[side], verdict, holds[!side] & HOLDS_BARRIER);
        } else {
            note_reach(m, code, verdict.doubt, true);
            if (node->kind == NODE_IF)
                run_statement(m, code);
            else
                values[side] = compute(m, code);
            after = threads_either(c, after, m->active);
        }
        lasting |=
            holds[side] & (HOLDS_RETURN | HOLDS_BREAK) ? m->doubt : m->doubt & DOUBT_POLLED & ~verdict.doubt;
    }
    m->active = after;
    m->doubt = doubt | lasting;
    m->confirmed |= confirmed & ~lasting;
    Format format = format_of(type_at(m, node));
    Datum value = datum_convert(m, values[!takers[0]->count], format);
    if (node->kind != NODE_IF && takers[0]->count && takers[1]->count)
        value = datum_select(m, takers[0], value, datum_convert(m, values[1], format));
    value.numbers.doubt |= verdict.doubt;
    return value;
}
