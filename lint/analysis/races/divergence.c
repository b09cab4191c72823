// Searches for a block, a trip and two threads that disagree on a condition that leads to a barrier.
#include "analysis/races/races.h"

#include "analysis/symbolic/search.h"

enum {
    SMALL_SIZE = 3, // a multiple of no block, so that a bound falls inside the first one
    FIRST_TRIPS = 11,
    FARTHEST_TRIP = 1 << 24,
    MOST_WORK = 20000,
    MOST_QUESTIONS = 64,
};

typedef VEC(const Guard *) Guards;

typedef struct {
    Arena *arena; // for the answer
    const Event *launch;
    const Step *barrier;
    const Guard *guard;
    Guards others; // what else both threads, or the waiting one, must pass
    World *world;
    Divergence found;
} Question;

// Adds the unknowns, block indices and loop variables that the value is computed from. Returns
// whether any of them was in `against`.
static bool collect_inputs(Arena *arena, const Sym *sym, Map *seen, const Map *against)
{
    bool meets = false;
    for (size_t i = 0; sym && i < sym->count; i++) {
        for (size_t j = 0; j < sym->terms[i].count; j++) {
            const Atom *atom = sym->terms[i].factors[j];
            if (!map_add(arena, seen, (const void *)&atom, sizeof(const Atom *)))
                continue;
            meets |= against && atom->kind != ATOM_ADDRESS && atom->kind != ATOM_NAME &&
                     map_get(against, (const void *)&atom, sizeof(const Atom *)).number;
            meets |= collect_inputs(arena, atom->a, seen, against);
            if (atom->kind != ATOM_LOOP && !atom_is_open(atom)) {
                meets |= collect_inputs(arena, atom->b, seen, against);
                meets |= collect_inputs(arena, atom->c, seen, against);
            }
        }
    }
    return meets;
}

// A condition on other things than ours, the same for the whole block, holds in some run.
static void add_relevant(Arena *arena, Question *question, const Map *inputs, const Guard *guards)
{
    for (; guards; guards = guards->outer)
        if (guards != question->guard && ((sym_varies(guards->condition) & VARIES_THREAD) ||
                                          collect_inputs(arena, guards->condition, &(Map){0}, inputs)))
            vec_push(arena, &question->others, guards);
}

static bool is_outside(const Guard *guard, const Guard *inner)
{
    return guards_common(guard, inner) == guard || !guards_common(guard, inner);
}

// Records a witness if there is one here. Returns whether any thread passes the guard.
static bool probe(Question *question)
{
    World *world = question->world;
    unsigned doubt = 0;
    Lanes passing = world_test(world, question->guard->condition, &doubt);
    Lanes waiting = passing;
    Lanes absent = lanes_minus(world->all, passing);
    if (doubt & FROM_NOWHERE)
        return false;
    vec_each (other, &question->others) {
        if (!lanes_any(waiting) || !lanes_any(absent))
            break;
        unsigned other_doubt = 0;
        Lanes lanes = world_test(world, (*other)->condition, &other_doubt);
        bool binds_both = is_outside(*other, question->guard);
        // Other data would pass an assertion, or a test on the rest of the way.
        if ((other_doubt & FROM_DATA) && (!binds_both || (*other)->kind == GUARD_AFTER_EXIT))
            continue;
        waiting = lanes_both(waiting, lanes);
        if (binds_both)
            absent = lanes_both(absent, lanes);
    }
    if (lanes_any(waiting) && lanes_any(absent) && !question->found.barrier)
        question->found = (Divergence){question->barrier, question->guard,
                                       world_thread(world, lanes_first(waiting), question->arena),
                                       world_thread(world, lanes_first(absent), question->arena), doubt != 0};
    return lanes_any(passing);
}

static void enter_loops(World *world, const Loop *loop, const Loop *outside)
{
    if (loop == outside)
        return;
    enter_loops(world, loop->outer, outside);
    world_enter_loop(world, loop);
}

// Where the search stands: a block, and a trip of one of the loops around the barrier.
typedef struct {
    const Loop *loop;
    int64_t at[4]; // the block's x, y and z, then the trip
} Position;

static bool probe_at(Question *question, Position position)
{
    World *world = question->world;
    for (int axis = 0; axis < 3; axis++)
        world_move_to_block(world, axis, position.at[axis]);
    enter_loops(world, question->barrier->loop, NULL);
    if (position.at[3]) {
        world_skip_to_trip(world, position.loop, position.at[3]);
        enter_loops(world, question->barrier->loop, position.loop);
    }
    return probe(question);
}

// Goes along one coordinate to where the guard changes for the whole block. A block that it cuts
// in two lies there, if anywhere.
static void bisect(Question *question, Position *position, int coordinate, int64_t count)
{
    bool at_start = probe_at(question, *position);
    int64_t low = 0;
    for (int64_t high = count; high - low > 1 && !question->found.barrier;) {
        position->at[coordinate] = high == count ? count - 1 : low + (high - low) / 2;
        if (probe_at(question, *position) == at_start)
            low = position->at[coordinate];
        else
            high = position->at[coordinate];
    }
    position->at[coordinate] = low;
}

static void search_grid(Question *question, const Loop *loop)
{
    World *world = question->world;
    Position position = {loop};
    probe_at(question, position);
    if (loop) {
        Numbers trips = loop->trips ? world_evaluate(world, loop->trips) : NOWHERE;
        if (!(trips.doubt & FROM_NOWHERE) && number_at(trips, 0) < FARTHEST_TRIP)
            bisect(question, &position, 3, number_at(trips, 0));
    }
    for (int axis = 2; axis >= 0 && !question->found.barrier; axis--)
        if (sym_varies(question->guard->condition) & ((unsigned)VARIES_BLOCK_X << axis))
            bisect(question, &position, axis, world_evaluate(world, world->run->grid[axis]).common);
}

static void search_first_trips(Question *question, const Loop *loop)
{
    World *world = question->world;
    probe_at(question, (Position){0});
    for (int trip = 0; trip < FIRST_TRIPS && !question->found.barrier; trip++) {
        unsigned doubt = 0;
        Lanes running = world_test(world, loop->condition, &doubt);
        // The threads that would leave are the ones to look at, so all are moved on.
        if (!lanes_any(running))
            return;
        world_advance_loop(world, loop);
        enter_loops(world, question->barrier->loop, loop);
        probe(question);
    }
}

static bool has_grid(World *world)
{
    for (int axis = 0; axis < 3; axis++) {
        Numbers extent = world_evaluate(world, world->run->grid[axis]);
        if (!(extent.doubt & FROM_NOWHERE) && extent.common < 1)
            return false;
    }
    return true;
}

static Divergence search_world(Question question, Symbols *symbols, Choices choices)
{
    Arena scratch = {0};
    World *world = question.world = world_new(&scratch, symbols, question.launch, choices);
    if (world && has_grid(world)) {
        const Sym *condition = question.guard->condition;
        Map inputs = {0};
        collect_inputs(&scratch, condition, &inputs, NULL);
        add_relevant(&scratch, &question, &inputs, question.barrier->guards);
        add_relevant(&scratch, &question, &inputs, question.launch->guards);
        world_needs(world, condition);
        vec_each (other, &question.others)
            world_needs(world, (*other)->condition);
        search_grid(&question, NULL);
        for (const Loop *loop = question.barrier->loop;
             loop && !question.found.barrier && world->work < MOST_WORK; loop = loop->outer) {
            if (!loop_affects(loop, condition))
                continue;
            search_first_trips(&question, loop);
            search_grid(&question, loop);
        }
    }
    arena_free(&scratch);
    return question.found;
}

static Divergence search_shape(Question question, Symbols *symbols, size_t shape)
{
    Divergence found = search_world(question, symbols, (Choices){shape, .has_wide_data = true});
    return found.barrier ? found : search_world(question, symbols, (Choices){shape, .size = SMALL_SIZE});
}

static bool differs_within_warps(const Sym *sym, int depth)
{
    enum {
        DEEPEST = 8,
    };
    for (size_t i = 0; sym && i < sym->count; i++) {
        for (size_t j = 0; j < sym->terms[i].count; j++) {
            const Atom *atom = sym->terms[i].factors[j];
            bool is_warp_index = atom->kind == ATOM_DIVIDE && sym_is(atom->b, WARP_SIZE);
            if (is_warp_index || !(atom->varies & VARIES_THREAD_X))
                continue;
            if (atom->kind == ATOM_INDEX || depth == DEEPEST || differs_within_warps(atom->a, depth + 1) ||
                (atom->kind != ATOM_LOOP &&
                 (differs_within_warps(atom->b, depth + 1) || differs_within_warps(atom->c, depth + 1))))
                return true;
        }
    }
    return false;
}

// The host rounds sizes to powers of two with bit operations, and their results are no free inputs.
static SearchStep find_rounding(const Atom *atom, void *context)
{
    (void)context;
    bool rounds =
        atom->kind == ATOM_OPERATION && !(atom->varies & VARIES_GRID) && atom->number != OP_SHIFT_RIGHT;
    return rounds ? SEARCH_FOUND : SEARCH_OPERANDS;
}

// A loop that strides by the block's size may be meant for a smaller block than the one guessed.
static Divergence answer(Question question, Symbols *symbols)
{
    Divergence found = search_shape(question, symbols, 0);
    // Rows that are dealt out to a block's few warps often do divide evenly, by the callers' design.
    if (found.needs_some_input && question.guard->kind == GUARD_LOOP &&
        (!differs_within_warps(question.guard->condition, 0) ||
         search_atoms(question.guard->condition, find_rounding, NULL)))
        return (Divergence){0};
    if (found.barrier && question.guard->kind == GUARD_LOOP &&
        !search_shape(question, symbols, TWO_WARP_SHAPE).barrier)
        return (Divergence){0};
    return found;
}

static bool is_within(const Activation *inner, const Activation *outer)
{
    return common_activation(inner, outer) == outer;
}

// A thread that has exited holds nobody up. One that only left a helper goes on to the next barrier.
static bool leaves_thread_waiting(const KernelRun *run, const Step *barrier, const Guard *guard)
{
    if (guard->kind == GUARD_AFTER_EXIT || (guard->kind == GUARD_AFTER_JUMP && run->has_goto))
        return false;
    if (guard->kind != GUARD_AFTER_RETURN)
        return true;
    for (const Step *later = barrier; later != run->steps.items + run->steps.count; later++)
        if (later->kind == STEP_BLOCK_BARRIER && !is_within(later->place.activation, guard->place.activation))
            return true;
    return false;
}

typedef struct {
    Arena *arena;
    Symbols *symbols;
    const Event *launch;
    Map answers; // by guard: whether it diverges, plus one
    Divergences found;
} Inquiry;

static bool diverges(Inquiry *inquiry, const Step *barrier, const Guard *guard)
{
    if (!(sym_varies(guard->condition) & VARIES_THREAD) || inquiry->answers.count >= MOST_QUESTIONS)
        return false;
    const void *key[] = {guard->condition, guard->place.site.node};
    MapValue *slot = map_slot(inquiry->arena, &inquiry->answers, (const void *)key, sizeof key);
    if (!slot->number) {
        Divergence divergence = {0};
        if (leaves_thread_waiting(inquiry->launch->run, barrier, guard))
            divergence =
                answer((Question){inquiry->arena, inquiry->launch, barrier, guard}, inquiry->symbols);
        bool is_new = divergence.barrier;
        vec_each (known, &inquiry->found)
            is_new &= known->guard->place.site.node != guard->place.site.node;
        if (is_new)
            vec_push(inquiry->arena, &inquiry->found, divergence);
        slot->number = divergence.barrier ? 2 : 1;
    }
    return slot->number == 2;
}

// The outermost guard is the cause.
static bool any_diverges(Inquiry *inquiry, const Step *barrier, const Guard *guard, const Guard *outside)
{
    return guard && guard != outside &&
           (any_diverges(inquiry, barrier, guard->outer, outside) || diverges(inquiry, barrier, guard));
}

// What lets a thread leave the loop after the barrier keeps it from the barrier of the next trip.
static bool leaves_apart(Inquiry *inquiry, const Step *barrier, const Step *end)
{
    const Loop *loop = end->loop;
    const Guard *guards = end->guards;
    if (loop->place.site.node->flags & NODE_BODY_FIRST)
        guards = guard_push(inquiry->symbols, guards, loop->condition, GUARD_LOOP, loop->place);
    return any_diverges(inquiry, barrier, guards, guards_common(barrier->guards, guards));
}

Divergences find_divergences(Arena *arena, Symbols *symbols, const Event *launch)
{
    Inquiry inquiry = {arena, symbols, launch};
    const KernelRun *run = launch->run;
    vec_each (barrier, &run->steps) {
        if (barrier->kind != STEP_BLOCK_BARRIER || any_diverges(&inquiry, barrier, barrier->guards, NULL))
            continue;
        const Loop *loop = barrier->loop;
        for (const Step *step = barrier; loop && step != run->steps.items + run->steps.count; step++)
            if (step->kind == STEP_LOOP_END && step->loop == loop)
                loop = leaves_apart(&inquiry, barrier, step) ? NULL : loop->outer;
    }
    return inquiry.found;
}
