// Starting a replay, and writing its log.
#include "analysis/replay/machine.h"

Place place_of(const Machine *m, const Node *node)
{
    return (Place){{m->routine->unit, node}, m->routine->statement, m->routine->activation};
}

Place place_copy_sharing(Arena *arena, Table *copies, Place place)
{
    if (!place.activation)
        return place;
    Activation activation = *place.activation;
    activation.call = place_copy_sharing(arena, copies, activation.call);
    void **copy =
        table_slot(arena, copies,
                   scramble((uintptr_t)activation.call.activation, (uintptr_t)activation.call.site.node) | 1);
    if (!*copy)
        *copy = arena_copy(arena, &activation, sizeof activation);
    place.activation = *copy;
    return place;
}

Place place_copy(Arena *arena, Place place)
{
    return place_copy_sharing(arena, &(Table){0}, place);
}

Action *log_action(Machine *m, const Node *node, Action action)
{
    action.index = (uint32_t)m->replay->actions.count;
    action.place = place_of(m, node);
    action.trip = m->trip;
    action.threads = action.threads ? action.threads : m->active;
    action.others = action.others ? action.others : m->alive;
    action.path_doubt |= m->doubt & ~m->confirmed;
    Action *logged = arena_copy(m->arena, &action, sizeof action);
    if (m->is_probing || !action.threads->count)
        return logged;
    vec_push(m->arena, &m->replay->actions, logged);
    m->calculator->work += 4;
    bool is_of_warps = action.kind == ACTION_WARP_BARRIER || (action.kind == ACTION_SKIP && action.detail);
    m->warp_waits += is_of_warps;
    m->waits += !action_is_access(logged) && action.kind != ACTION_SPLIT &&
                action.kind != ACTION_WARP_EXCHANGE && action.kind != ACTION_FENCE && !is_of_warps;
    return logged;
}

void log_barrier(Machine *m, const Node *node, Meeting meeting, int64_t id, int64_t count)
{
    log_action(m, node, (Action){ACTION_BARRIER, .offset = numbers_of(id), .size = count, .detail = meeting});
    // The conditions around a block's barrier are the same for all its threads, whatever they were
    // computed from.
    if (m->active == m->alive && meeting != MEETING_ARRIVAL && !count) {
        m->confirmed = m->doubt & DOUBTS_UNREAL;
        m->doubt &= ~DOUBT_POLLED; // a wait for a flag is over
    }
}

void stop_short(Machine *m, const Node *node, const char *format, ...)
{
    if (m->is_probing)
        return;
    void **noted = table_slot(m->arena, &m->noted, (uintptr_t)node);
    if (*noted)
        return;
    *noted = m;
    va_list arguments;
    va_start(arguments, format);
    vec_push(m->arena, &m->replay->gaps,
             (Gap){place_of(m, node), SUBJECT_THREAD_ORDER, text_vformat(m->arena, format, arguments)});
    va_end(arguments);
}

void log_unknown_code(Machine *m, const Node *node, const char *reason)
{
    const Node *candidates = call_candidates(m->routine->unit, node);
    unsigned holds =
        candidates ? survey(m->surveys, m->routine->unit, candidates) : HOLDS_SHARED | HOLDS_WAIT;
    if ((holds & HOLDS_WAIT) && !(node->flags & NODE_CALLS_NOTHING))
        log_action(m, node, (Action){ACTION_MAY_WAIT});
    if (!(holds & (HOLDS_SHARED | HOLDS_WAIT)))
        return;
    vec_each (region, &m->shared)
        (*region)->has_unseen_writes = true;
    if (m->scenario->holds & HOLDS_SHARED)
        stop_short(m, node, "%s", reason);
}

static void number_threads(Machine *m)
{
    int64_t ranks[MOST_THREADS];
    for (int i = 0; i < MOST_THREADS; i++)
        ranks[i] = i;
    Numbers rest = m->rank = numbers_from(m->calculator, ranks, 0);
    for (size_t axis = 0; axis < 3; axis++) {
        Numbers extent = numbers_of(m->scenario->block[axis]);
        m->thread_index[axis] = numbers_calculate(m->calculator, OP_REMAINDER, FORMAT_U32, rest, extent);
        rest = numbers_calculate(m->calculator, OP_DIVIDE, FORMAT_U32, rest, extent);
    }
}

Replay *replay_block(Arena *arena, Scenario *scenario, const int64_t block[3])
{
    Callee kernel = scenario->run->kernel;
    int thread_count = (int)(scenario->block[0] * scenario->block[1] * scenario->block[2]);
    Replay *replay = arena_new(arena, Replay, scenario, {block[0], block[1], block[2]}, thread_count);
    Calculator calculator = calculator_new(arena, thread_count);
    Routine *routine =
        arena_new(arena, Routine, arena_new(arena, Activation, kernel), kernel.unit,
                  .returned = calculator.none, .broken = calculator.none, .continued = calculator.none);
    Machine *m = arena_new(arena, Machine, arena, arena_copy(arena, &calculator, sizeof calculator), replay,
                           scenario, scenario->trace->surveys, routine, calculator.all, calculator.all);
    replay->machine = m;
    number_threads(m);
    if (run_is_of_kernel(scenario->run))
        bind_kernel_arguments(m);
    else
        bind_unknown_arguments(m);
    run_statement(m, callee_body(kernel));
    replay->work = m->calculator->work;
    return replay;
}
