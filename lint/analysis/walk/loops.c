// Executing loops.
//
// A host loop that drives the GPU or a clock has its first trips walked as they are, so that work
// left pending at the bottom is seen at the top, `if (i == 0)` means what it says, and arrays of
// streams and buffers get their elements. Such a loop is taken to make those trips unless it
// provably does not. Then, and in every other loop at once, one general trip stands for the rest.
#include "analysis/walk/widening.h"

#include "analysis/host/timeline.h"

enum {
    FIRST_TRIPS = 3,       // enough for double buffering to come round
    MOST_TRIPS = 8,        // a loop known to be this short is walked in full
    COSTLY_STEPS = 5000,   // once the first trips have taken this many, two will do
    RUINOUS_STEPS = 15000, // then one will, and the general trip is walked only once
    MOST_ATTEMPTS = 3,
    // Within this many ruinous loops, another has no first trips. Else each level would double the cost.
    MOST_COSTLY_LOOPS = 2,
};

typedef struct {
    const Node *node;
    Loop *loop;
    Target breaks;
    State entry;
    Widening widening;
    size_t steps_at_entry;
} LoopWalk;

// What a walk of the body that is done over must leave no trace in.
typedef struct {
    size_t events;
    size_t steps;
    size_t jumps;
    Target breaks;
    Target returns;
    Value result;
} Checkpoint;

static Checkpoint checkpoint(const Walker *w, const LoopWalk *walk)
{
    return (Checkpoint){w->trace->events.count, w->run ? w->run->steps.count : 0,
                        w->frame->jumps.count,  walk->breaks,
                        w->frame->returns,      w->frame->result};
}

static void roll_back(Walker *w, LoopWalk *walk, const Checkpoint *to)
{
    w->trace->events.count = to->events;
    if (w->run)
        w->run->steps.count = to->steps;
    w->frame->jumps.count = to->jumps;
    walk->breaks = to->breaks;
    w->frame->returns = to->returns;
    w->frame->result = to->result;
}

static void walk_trip(Walker *w, LoopWalk *walk)
{
    Frame *frame = w->frame;
    Target *outer_breaks = frame->breaks;
    Target *outer_continues = frame->continues;
    Target continues = {NO_PATH, frame->scope.count};
    frame->breaks = &walk->breaks;
    frame->continues = &continues;
    execute(w, child(walk->node, LOOP_BODY));
    frame->breaks = outer_breaks;
    frame->continues = outer_continues;
    frame->scope.count = continues.scope;
    w->state = state_join(w, continues.state, w->state);
    execute(w, child(walk->node, LOOP_STEP));
}

static const Sym *test(Walker *w, const LoopWalk *walk)
{
    return evaluate_condition(w, child(walk->node, LOOP_CONDITION));
}

static bool is_pure(const Node *node)
{
    for (size_t i = 0; i < node->child_count; i++)
        if (!is_pure(child(node, i)))
            return false;
    return node->kind != NODE_ASSIGN && node->kind != NODE_CALL_INDIRECT && node->kind != NODE_BLOCK;
}

// How far the condition's two sides are apart, or -1 when that is no constant.
static int64_t distance_to_end(Walker *w, const LoopWalk *walk)
{
    const Node *condition = child(walk->node, LOOP_CONDITION);
    if (condition->kind != NODE_BINARY || condition->op < OP_LESS || condition->op > OP_NOT_EQUAL ||
        !is_pure(condition) || summarise(w->summaries, w->frame->unit, condition).effects)
        return -1;
    const Sym *left = evaluate(w, child(condition, 0)).sym;
    const Sym *gap = sym_subtract(w->symbols, evaluate(w, child(condition, 1)).sym, left);
    return sym_is_constant(gap) && gap->constant > -INT32_MAX && gap->constant < INT32_MAX
               ? llabs(gap->constant)
               : -1;
}

static bool has_cost(const Walker *w, const LoopWalk *walk, size_t steps)
{
    return walk->steps_at_entry - w->steps_left > steps || !w->steps_left;
}

// Returns whether trips remain. The memory before the last one walked goes to `previous`.
static bool walk_first_trips(Walker *w, LoopWalk *walk, Memory *previous)
{
    int64_t last_distance = -1;
    for (size_t trip = 0; is_live(w); trip++) {
        walk->loop->first_trips = trip;
        int64_t distance = distance_to_end(w, walk);
        bool ends_soon = distance >= 0 && distance < last_distance && trip <= MOST_TRIPS &&
                         distance <= (last_distance - distance) * (int64_t)(MOST_TRIPS - trip);
        if (has_cost(w, walk, RUINOUS_STEPS))
            return true;
        bool is_costly = has_cost(w, walk, COSTLY_STEPS);
        if (trip >= (is_costly ? FIRST_TRIPS - 1 : FIRST_TRIPS) && (!ends_soon || is_costly))
            return true;
        if ((trip || !(walk->node->flags & NODE_BODY_FIRST)) && sym_is(test(w, walk), 0)) {
            walk->loop->trips = sym_constant(w->symbols, (int64_t)trip);
            return false;
        }
        last_distance = distance;
        *previous = w->state.memory;
        walk_trip(w, walk);
        w->state.guards = walk->entry.guards;
    }
    return false;
}

static void walk_general_trip(Walker *w, LoopWalk *walk)
{
    bool tests_last = walk->node->flags & NODE_BODY_FIRST;
    emit_step(w, (Step){.kind = STEP_LOOP_BEGIN, .place = walk->loop->place});
    if (!tests_last) {
        walk->loop->condition = test(w, walk);
        assume(w, walk->loop->condition, GUARD_LOOP, walk->node);
    }
    if (tests_last || !sym_is(walk->loop->condition, 0))
        walk_trip(w, walk);
    if (tests_last)
        walk->loop->condition = is_live(w) ? test(w, walk) : sym_constant(w->symbols, 0);
    emit_step(w, (Step){.kind = STEP_LOOP_END, .place = walk->loop->place});
}

// Walks the general trip until it changes nothing that is not a LOOP atom already.
static void walk_remaining_trips(Walker *w, LoopWalk *walk)
{
    State head = w->state;
    Checkpoint start = checkpoint(w, walk);
    for (int attempt = 1;; attempt++) {
        walk_general_trip(w, walk);
        walk->widening.changed = false;
        if (is_live(w))
            head.memory = widen(&walk->widening, head.memory, w->state.memory);
        if (!walk->widening.changed || attempt == MOST_ATTEMPTS || has_cost(w, walk, RUINOUS_STEPS))
            break;
        roll_back(w, walk, &start);
        w->state = head;
    }
    vec_each (variable, &walk->loop->variables)
        (*variable)->c = walk->loop->condition;
    loop_count_trips(w->symbols, walk->loop);
    if (sym_is(walk->loop->condition, 1) && is_live(w))
        w->state.status = PATH_EXITED;
    w->state.guards = walk->entry.guards;
}

static void walk_timeline_loop(Walker *w, LoopWalk *walk)
{
    Memory previous = w->state.memory;
    if (!walk_first_trips(w, walk, &previous))
        return;
    State before_test = w->state;
    size_t events = w->trace->events.count;
    if (sym_is(test(w, walk), 0)) {
        walk->loop->trips = sym_constant(w->symbols, (int64_t)walk->loop->first_trips);
        return;
    }
    // The general trip tests again, unless it tests last.
    if (!(walk->node->flags & NODE_BODY_FIRST)) {
        w->state = before_test;
        w->trace->events.count = events;
    }
    walk->widening.looks_back = true;
    w->state.memory = widen(&walk->widening, w->state.memory, previous);
    walk->widening.looks_back = false;
    bool is_ruinous = has_cost(w, walk, RUINOUS_STEPS);
    w->costly_loops += is_ruinous;
    walk_remaining_trips(w, walk);
    w->costly_loops -= is_ruinous;
    // The last test may itself wait, as a polling loop's does.
    if (is_live(w) && !(walk->node->flags & NODE_BODY_FIRST))
        test(w, walk);
}

static void walk_plain_loop(Walker *w, LoopWalk *walk)
{
    Checkpoint start = checkpoint(w, walk);
    const Sym *enters = walk->node->flags & NODE_BODY_FIRST ? sym_constant(w->symbols, 1) : test(w, walk);
    if (sym_is(enters, 0))
        return;
    State skipped = w->state;
    roll_back(w, walk, &start);
    w->state = walk->entry;
    w->host_work++;
    if (w->has_callback && !w->run &&
        summarise(w->summaries, w->frame->unit, child(walk->node, LOOP_STEP)).size <= 1) {
        timeline_may_drain(w); // a `while` that may be waiting for the callback
        skipped.timeline = w->state.timeline;
    }
    widen_assigned(&walk->widening, walk->node);
    walk_remaining_trips(w, walk);
    if (!sym_is_constant(enters)) {
        assume(w, enters, GUARD_BRANCH, walk->node);
        w->state = state_join(w, w->state, skipped);
    }
}

static bool is_false(const Node *node)
{
    return node->kind == NODE_CAST ? is_false(child(node, 0)) : node->kind == NODE_INTEGER && !node->value;
}

// Readings that were put in a table are subtracted in a loop that has no clock in it.
static bool bears_on_timeline(Walker *w, const LoopWalk *walk)
{
    if (summarise(w->summaries, w->frame->unit, walk->node).effects & EFFECT_TIMELINE)
        return true;
    int64_t distance = w->unused_readings > 1 && !w->loop->outer ? distance_to_end(w, walk) : -1;
    return distance >= 0 && distance <= (int64_t)w->unused_readings;
}

void execute_loop(Walker *w, const Node *node)
{
    LoopWalk walk = {node, .breaks = {NO_PATH, w->frame->scope.count}, .entry = w->state,
                     .steps_at_entry = w->steps_left};
    if ((node->flags & NODE_BODY_FIRST) && is_false(child(node, LOOP_CONDITION))) { // a macro's do-while(0)
        walk_trip(w, &walk);
        w->state = state_join(w, walk.breaks.state, w->state);
        return;
    }
    Loop *outer = w->loop;
    walk.loop = arena_new(w->arena, Loop, .place = here(w, node), .outer = outer, .guards = w->state.guards);
    walk.widening = (Widening){.walker = w, .loop = walk.loop, .first_object = w->object_count};
    w->loop = walk.loop;
    if (!w->run && w->steps_left && w->costly_loops < MOST_COSTLY_LOOPS && bears_on_timeline(w, &walk))
        walk_timeline_loop(w, &walk);
    else
        walk_plain_loop(w, &walk);
    w->loop = outer;
    walk.loop->leaves_early |= walk.breaks.state.status == PATH_LIVE;
    w->state = state_join(w, walk.breaks.state, w->state);
    w->state.guards = walk.entry.guards;
}
