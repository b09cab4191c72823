// Loops. A short one runs in full. Of a long one, the first trips show what each trip adds to its counters,
// which are then moved on to the last two trips. Where no end is in sight the loop is left, and either way
// what else the missing trips would have changed becomes a stand-in.
#include "analysis/replay/machine.h"

enum {
    MOST_TRIPS = 34,      // before a loop counts as long
    MOST_BLIND_TRIPS = 3, // under a condition that is a stand-in
    WORK_OF_LOOP = 3000,
    MOST_LEAPS = 3, // threads may leave one after the other
    HASTE = WORK_OF_REPLAY / 3,
};

typedef struct {
    Cell *cell;
    Numbers start;
    Numbers step;
} Counter;

typedef VEC(Counter) Counters;

typedef struct {
    const Node *node;
    Journal journals[2]; // of the last two trips
    size_t watched;      // how many of them are written
    size_t first_action;
    size_t first_wait;
    size_t first_warp_wait;
    size_t work; // when it began, or last leapt
    size_t trips;
    int leaps;
} LoopRun;

static bool is_variable(const Node *node, VariableId variable)
{
    return node->kind == NODE_VARIABLE && node->ref == variable;
}

static bool is_only_added_to(const Node *node, VariableId variable)
{
    for (size_t i = 0; i < node->child_count; i++)
        if (!is_only_added_to(child(node, i), variable))
            return false;
    if (node->kind != NODE_ASSIGN || !is_variable(child(node, 0), variable))
        return true;
    const Node *sum = node->op == OP_NONE ? child(node, 1) : node;
    return (sum->op == OP_ADD || sum->op == OP_SUBTRACT) && sum->child_count == 2 &&
           is_variable(child(sum, 0), variable);
}

static bool is_plain_integer(const Cells *cells)
{
    return cells && cells->count == 1 && cells->items->value.format <= FORMAT_POINTER;
}

static bool find_counter(Machine *m, const LoopRun *run, const Region *region, Counter *counter)
{
    const Unit *unit = m->routine->unit;
    Cells *now = &region->contents->cells;
    const Cells *first = table_get(&run->journals[0].before, (uintptr_t)region);
    const Cells *second = table_get(&run->journals[1].before, (uintptr_t)region);
    if (region->variable.unit != unit || !is_plain_integer(first) || !is_plain_integer(second) ||
        !is_plain_integer(now) || now->items->size != region->size ||
        !is_only_added_to(run->node, (VariableId)(region->variable.variable - unit->variables.items)))
        return false;
    Calculator *c = m->calculator;
    Numbers middle = datum_force(m, second->items->value);
    *counter = (Counter){now->items, datum_force(m, now->items->value)};
    counter->step = numbers_calculate(c, OP_SUBTRACT, FORMAT_I64, counter->start, middle);
    Numbers earlier =
        numbers_calculate(c, OP_SUBTRACT, FORMAT_I64, middle, datum_force(m, first->items->value));
    const Threads *uneven =
        threads_where(c, numbers_calculate(c, OP_SUBTRACT, FORMAT_I64, counter->step, earlier));
    if (threads_both(c, uneven, m->active)->count)
        return false;
    if (m->active != region->contents->owners)
        counter->step = numbers_select(c, m->active, counter->step, numbers_of(0));
    return true;
}

static void advance(Machine *m, const Counters *counters, int64_t trips)
{
    Calculator *c = m->calculator;
    vec_each (counter, counters) {
        Datum *value = &counter->cell->value;
        Numbers distance = numbers_calculate(c, OP_MULTIPLY, FORMAT_I64, counter->step, numbers_of(trips));
        value->numbers = numbers_calculate(c, OP_ADD, value->format, counter->start, distance);
        value->kind = DATUM_NUMBERS;
    }
}

static bool all_go_on(Machine *m, const LoopRun *run, const Counters *counters, int64_t trips)
{
    const Threads *active = m->active;
    advance(m, counters, trips);
    return test_condition(m, child(run->node, LOOP_CONDITION), false).passing == active;
}

// How many more trips all the active threads make, or -1 if that does not show.
static int64_t trips_left(Machine *m, const LoopRun *run, const Counters *counters)
{
    const Node *condition = child(run->node, LOOP_CONDITION);
    if (!counters->count ||
        (survey(m->surveys, m->routine->unit, condition) & (HOLDS_ASSIGNMENT | HOLDS_MEETING)))
        return -1;
    bool was_probing = m->is_probing;
    m->is_probing = true;
    int64_t low = 0;
    int64_t high = 1;
    for (; high <= INT32_MAX && all_go_on(m, run, counters, high); high *= 2)
        low = high;
    while (high <= INT32_MAX && low + 1 < high) {
        int64_t middle = (low + high) / 2;
        *(all_go_on(m, run, counters, middle) ? &low : &high) = middle;
    }
    m->is_probing = was_probing;
    advance(m, counters, 0);
    return high <= INT32_MAX ? high : -1;
}

static bool is_counted(const Counters *counters, const Region *region)
{
    vec_each (counter, counters)
        if (counter->cell == region->contents->cells.items)
            return true;
    return false;
}

static void leave_out_trips(Machine *m, const LoopRun *run, const Counters *counters)
{
    for (size_t i = 0; i < run->watched; i++) {
        vec_each (region, &run->journals[i].regions) {
            if (is_counted(counters, *region))
                continue;
            vec_each (cell, &(*region)->contents->cells) {
                datum_use(m, cell->value);
                cell->value.numbers.doubt |= DOUBT_ROUGH;
            }
        }
    }
    for (size_t i = run->first_action; i < m->replay->actions.count; i++) {
        const Action *action = m->replay->actions.items[i];
        if (action->kind == ACTION_STORE || action->kind == ACTION_ATOMIC)
            action->region->has_unseen_writes = true;
    }
    if (m->waits != run->first_wait || m->warp_waits != run->first_warp_wait)
        log_action(m, run->node, (Action){ACTION_SKIP, .detail = m->waits == run->first_wait});
}

// Returns whether the loop goes on.
static bool leap(Machine *m, LoopRun *run)
{
    Counters counters = {0};
    Counter counter;
    vec_each (region, &run->journals[1].regions)
        if (find_counter(m, run, *region, &counter))
            vec_push(m->arena, &counters, counter);
    int64_t trips = run->leaps++ < MOST_LEAPS ? trips_left(m, run, &counters) : -1;
    int64_t kept = m->calculator->work > HASTE ? 1 : 2;
    if (trips < 0 || trips > kept)
        leave_out_trips(m, run, trips < 0 ? &(Counters){0} : &counters);
    if (trips > kept)
        advance(m, &counters, trips - kept);
    *run = (LoopRun){run->node,           .first_action = run->first_action,
                     run->first_wait,     run->first_warp_wait,
                     m->calculator->work, .leaps = run->leaps};
    return trips >= 0;
}

// What follows a wait for a flag or a lock is ordered by it in ways that the log does not show.
static void note_polling(Machine *m, const LoopRun *run)
{
    for (size_t i = run->first_action; i < m->replay->actions.count; i++)
        m->replay->actions.items[i]->path_doubt |= DOUBT_POLLED;
    log_action(m, run->node, (Action){ACTION_MAY_WAIT, .path_doubt = DOUBT_POLLED});
}

static bool is_long(const Machine *m, const LoopRun *run)
{
    size_t work = m->calculator->work;
    return run->watched || run->trips >= MOST_TRIPS || work > HASTE ||
           (!run->leaps && work - run->work > WORK_OF_LOOP) ||
           (run->trips > MOST_BLIND_TRIPS && work - run->work > WORK_OF_LOOP);
}

static void run_trip(Machine *m, LoopRun *run, bool is_watched)
{
    Journal *outer = m->journal;
    if (is_watched) {
        m->journal = &run->journals[run->watched++];
        m->journal->outer = outer;
    }
    m->routine->continued = m->calculator->none;
    run_statement(m, child(run->node, LOOP_BODY));
    m->active = threads_either(m->calculator, m->active, m->routine->continued);
    run_statement(m, child(run->node, LOOP_STEP));
    m->journal = outer;
    run->trips++;
}

static bool is_rarely_entered(Machine *m, const Node *loop, Verdict verdict)
{
    return m->scenario->plan.takes_rare_branches && !verdict.passing->count && (verdict.doubt & DOUBT_DATA) &&
           !(verdict.doubt & (DOUBT_TICKET | DOUBT_POLLED)) &&
           (survey(m->surveys, m->routine->unit, loop) & HOLDS_SHARED);
}

static void note_second_trip(Machine *m, const Node *loop)
{
    if (survey(m->surveys, m->routine->unit, loop) & HOLDS_BARRIER)
        *(m->active->count ? &m->replay->repeats_barrier : &m->replay->has_single_trip) = true;
}

void run_loop(Machine *m, const Node *node)
{
    Calculator *c = m->calculator;
    Routine *routine = m->routine;
    Routine outer = *routine;
    const Trip *outer_trip = m->trip;
    unsigned doubt = m->doubt;
    unsigned own_doubt = 0;
    bool is_entered_anyway = false;
    LoopRun run = {node, .first_action = m->replay->actions.count, m->waits, m->warp_waits, c->work};
    routine->broken = c->none;
    for (size_t number = 0; m->active->count; number++) {
        m->trip = arena_new(m->arena, Trip, place_of(m, node), number, outer_trip);
        if (number || !(node->flags & NODE_BODY_FIRST)) {
            Verdict verdict = test_condition(m, child(node, LOOP_CONDITION), number < 2);
            if (number < 2 && (number ? is_entered_anyway : is_rarely_entered(m, node, verdict))) {
                verdict = (Verdict){m->active, verdict.doubt | DOUBT_ROUGH};
                is_entered_anyway = true;
            }
            log_split(m, node, m->active, verdict);
            routine->broken =
                threads_either(c, routine->broken, threads_without(c, m->active, verdict.passing));
            m->active = verdict.passing;
            m->doubt |= verdict.doubt;
            m->confirmed &= ~verdict.doubt;
            own_doubt |= verdict.doubt;
            if (!number)
                note_reach(m, child(node, LOOP_BODY), verdict.doubt, m->active->count);
            else if (number == 1 && verdict.doubt)
                note_second_trip(m, node);
        }
        if (!m->active->count)
            break;
        run_trip(m, &run, is_long(m, &run) || (m->doubt & ~doubt & DOUBTS_UNREAL));
        own_doubt |= m->doubt & ~doubt;
        if (m->active->count && ((own_doubt & DOUBT_POLLED) || (run.watched == 2 && !leap(m, &run))))
            break;
    }
    m->active = threads_either(c, m->active, routine->broken);
    if (own_doubt & DOUBT_POLLED)
        note_polling(m, &run);
    m->trip = outer_trip;
    routine->broken = outer.broken;
    routine->continued = outer.continued;
    bool may_return = survey(m->surveys, routine->unit, node) & HOLDS_RETURN;
    m->doubt = may_return ? m->doubt : doubt | (own_doubt & DOUBT_POLLED);
}
