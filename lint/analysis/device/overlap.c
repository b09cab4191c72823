#include "analysis/device/overlap.h"

// The thread that is `distance` further along begins where the first one is after `trips`.
typedef struct {
    int64_t distance;
    const Sym *trips;
    bool crosses_threads; // it is at another place in its block too
} Meeting;

static const Atom *start_index(Symbols *s, const Atom *counter, int axis)
{
    const Sym *start = on_first_trip(s, counter->a);
    const Atom *lane = axis ? NULL : sym_find(start, ATOM_REMAINDER);
    if (lane && sym_is_constant(lane->b) && axis_index(lane->a, axis))
        return lane;
    return axis_index(start, axis);
}

// How far apart neighbouring threads start, or NULL if that is not the same for all.
static const Sym *start_weight(const Overlap *overlap, const Atom *variable)
{
    Symbols *s = overlap->kernel->symbols;
    const Sym *start = on_first_trip(s, variable->a);
    const Sym *weight = sym_coefficient(s, start, overlap->index);
    const Sym *rest = sym_subtract(s, start, sym_multiply(s, weight, overlap->index->sym));
    return (sym_varies(rest) | sym_varies(weight)) & (1U << overlap->axis | VARIES_UNKNOWN) ? NULL : weight;
}

// A pointer that starts and moves as the counter does is another form of it.
static bool follows_counter(const Overlap *overlap, const Atom *variable)
{
    Symbols *s = overlap->kernel->symbols;
    const Sym *step = variable->entity == overlap->loop ? loop_step(s, variable) : NULL;
    const Sym *weight = step ? start_weight(overlap, variable) : NULL;
    return weight && !sym_is(step, 0) &&
           sym_multiply(s, weight, overlap->step) ==
               sym_multiply(s, start_weight(overlap, overlap->loop->counter), step);
}

static SearchStep find_own_part(const Atom *atom, void *context)
{
    const Overlap *overlap = context;
    if (atom->kind == ATOM_LOOP && follows_counter(overlap, atom))
        return SEARCH_SKIP;
    // The lanes of a warp have the same quotient.
    if (atom->kind == ATOM_DIVIDE && overlap->index->kind == ATOM_REMAINDER && atom->b == overlap->index->b)
        return SEARCH_SKIP;
    if (atom->kind == ATOM_INDEX)
        return atom->number & overlap->axes ? SEARCH_FOUND : SEARCH_SKIP;
    bool is_private = atom->kind == ATOM_LOAD && !step_is_global(&(Step){STEP_LOAD, .address = atom->a});
    return is_private || (atom->varies & VARIES_UNKNOWN) ? SEARCH_FOUND : SEARCH_OPERANDS;
}

// Whether the value depends on the thread other than through the counter.
static bool is_own(const Overlap *overlap, const Sym *sym)
{
    Overlap context = *overlap;
    return search_atoms(sym, find_own_part, &context);
}

static bool collides(const Overlap *overlap, const Step *step)
{
    bool is_common = step_is_global(step) || (overlap->axis < 3 && step_is_shared(step));
    if (!step_writes(step) || !is_common || !step_advances(overlap->kernel->symbols, step, overlap->loop) ||
        is_own(overlap, step->address))
        return false;
    for (const Guard *guard = step->guards; guard && guard != overlap->loop->guards; guard = guard->outer)
        if (is_own(overlap, guard->condition))
            return false;
    // In a triangular loop each thread has a contribution of its own to every later element.
    bool may_be_triangular = sym_is(overlap->step, 1) || step->kind == STEP_ATOMIC;
    return !may_be_triangular || !is_own(overlap, step->stored);
}

// Whether the threads' values of the variable are put together after the loop: by an atomic on one
// element, by a warp's or a block's collective, or by adding up shared memory.
static bool is_pooled(const Overlap *overlap, Body body, const Atom *variable)
{
    bool threads_have_met = false;
    bool is_in_shared = false;
    for (const Step *step = &vec_last(&body); step <= &vec_last(&overlap->kernel->run->steps); step++) {
        threads_have_met |= step->kind == STEP_WARP_BARRIER || step->kind == STEP_OPAQUE;
        if (is_in_shared && step_is_shared(step) && updates_in_place(step))
            return true;
        if (!step_writes(step) || !is_made_from(step->stored, variable))
            continue;
        if (step->kind == STEP_ATOMIC ? !(sym_varies(step->address) & ~(overlap->axis < 3 ? VARIES_BLOCK : 0))
                                      : threads_have_met && overlap->axis < 3)
            return true;
        is_in_shared |= overlap->axis < 3 && step_is_shared(step);
    }
    return false;
}

// Sums from each thread's index to the end may be meant, unless they all go into one total.
static const Step *counted_twice(const Overlap *overlap, Body body)
{
    Symbols *s = overlap->kernel->symbols;
    vec_each (variable, &body.loop->variables) {
        const Sym *term = addend_of(s, *variable);
        const Atom *load = term ? sym_find(term, ATOM_LOAD) : NULL;
        if (!load || is_own(overlap, term))
            continue;
        if (!is_pooled(overlap, body, *variable) &&
            (overlap->axis < 3 || overlap->step != axis_size(overlap->kernel->run, overlap->axis - 3) ||
             sym_is(overlap->step, 1)))
            continue;
        vec_each (step, &body)
            if (step->address == load->a && step_advances(s, step, body.loop))
                return step;
    }
    return NULL;
}

static int64_t common_divisor(int64_t a, int64_t b)
{
    return b ? common_divisor(b, a % b) : a;
}

// With a start that numbers all the threads of an axis, any step below their count lands on another
// thread's start. `gridDim.x` and `blockDim.x + gridDim.x` are such steps, whatever the grid's size.
static bool steps_within_grid(const Overlap *overlap)
{
    Symbols *s = overlap->kernel->symbols;
    const Sym *start = overlap->loop->counter->a;
    const Atom *thread = overlap->axis < 3 ? NULL : axis_index(start, overlap->axis - 3);
    if (!thread || !sym_is(sym_coefficient(s, start, thread), 1) ||
        sym_coefficient(s, start, overlap->index) != thread->a || overlap->loop->guards)
        return false;
    const Sym *blocks = overlap->index->a;
    const Sym *spare = sym_subtract(s, sym_multiply(s, blocks, thread->a), overlap->step);
    if (sym_is_constant(spare))
        return spare->constant > 0 && overlap->step->range.low > 0;
    return overlap->step == blocks || overlap->step == sym_add(s, blocks, thread->a);
}

static Meeting find_meeting(const Overlap *overlap)
{
    Symbols *s = overlap->kernel->symbols;
    const Sym *weight = start_weight(overlap, overlap->loop->counter);
    if (!weight || sym_is(weight, 0))
        return (Meeting){0};
    const Sym *exact = sym_divide_exactly(s, weight, overlap->step);
    if (exact)
        return (Meeting){1, exact->range.high > 0 ? exact : NULL};
    if (steps_within_grid(overlap))
        return (Meeting){1, sym_constant(s, 1), true};
    if (!sym_is_constant(weight) || !sym_is_constant(overlap->step) || weight->constant <= 0 ||
        overlap->step->constant <= 0)
        return (Meeting){0};
    int64_t divisor = common_divisor(weight->constant, overlap->step->constant);
    int64_t distance = overlap->step->constant / divisor;
    bool exists = distance <= overlap->index->range.high &&
                  distance < axis_size(overlap->kernel->run, overlap->axis)->range.low;
    return (Meeting){distance, exists ? sym_constant(s, weight->constant / divisor) : NULL};
}

static bool both_enter(const Overlap *overlap, Meeting meeting)
{
    Symbols *s = overlap->kernel->symbols;
    const Guard *guards = overlap->loop->guards;
    Admission admission = admission_of(overlap->kernel, guards);
    // What chooses among warps leaves their lanes together.
    unsigned closed = admission.pinned | admission.obscure;
    for (const Guard *guard = guards; guard; guard = guard->outer) {
        const Sym *further = sym_substitute(s, on_first_trip(s, guard->condition), overlap->index,
                                            sym_constant(s, meeting.distance));
        if (sym_is(sym_at_start(s, further), 0) && !sym_is(sym_at_start(s, guard->condition), 0))
            return false;
        if ((closed & 1U << overlap->axis) &&
            (overlap->index->kind == ATOM_INDEX || is_own(overlap, guard->condition)))
            return false;
    }
    return true;
}

static bool overlaps(Overlap *overlap, Body body)
{
    const Kernel *kernel = overlap->kernel;
    overlap->index = start_index(kernel->symbols, body.loop->counter, overlap->axis);
    Meeting meeting = overlap->index ? find_meeting(overlap) : (Meeting){0};
    overlap->axes = 1U << overlap->axis | (meeting.crosses_threads ? 1U << overlap->axis % 3 : 0);
    if (!meeting.trips || !populated_axes(kernel, 1U << overlap->axis) ||
        is_own(overlap, body.loop->condition) ||
        !may_reach(kernel, sym_subtract(kernel->symbols, body.loop->trips, meeting.trips), 1,
                   body.loop->guards) ||
        !both_enter(overlap, meeting))
        return false;
    vec_each (step, &body) {
        overlap->access = step;
        if (collides(overlap, step))
            return true;
    }
    overlap->access = counted_twice(overlap, body);
    return overlap->access;
}

// `a[index + k]`, or a chunk that is longer than the distance to the next thread's.
static bool overlaps_by_address(Overlap *overlap, Body body)
{
    vec_each (step, &body) {
        overlap->access = step;
        overlap->index = step_writes(step) && step_is_global(step)
                             ? repeating_index(overlap->kernel, body.loop, step, overlap->axis)
                             : NULL;
        if (overlap->index && both_enter(overlap, (Meeting){1}))
            return true;
    }
    return false;
}

static bool overlaps_by_warps(Overlap *overlap, Body body)
{
    overlap->axis = 0;
    overlap->index = start_index(overlap->kernel->symbols, body.loop->counter, 0);
    bool starts_at_lane =
        overlap->index && overlap->index->kind == ATOM_REMAINDER && sym_is(overlap->index->b, WARP_SIZE);
    overlap->access = starts_at_lane ? store_of_every_warp(overlap->kernel, body, overlap->index) : NULL;
    return overlap->access;
}

// `for (;;)` has its bound in the one test that leaves it.
static bool may_stop_short(Body body)
{
    const Guard *guard = body.items[body.count - 1].guards;
    bool has_one_exit = sym_is(body.loop->condition, 1) && guard && guard->outer == body.loop->guards;
    return body.loop->leaves_early && !has_one_exit;
}

Overlap find_overlap(const Kernel *kernel)
{
    vec_each (step, &kernel->run->steps) {
        const Loop *loop = step->loop;
        if (step->kind != STEP_LOOP_BEGIN || !loop->counter || !loop->trips ||
            may_stop_short(body_at(kernel, step)))
            continue;
        Overlap overlap = {kernel, loop, .step = loop_step(kernel->symbols, loop->counter)};
        if (!overlap.step || (sym_varies(overlap.step) & VARIES_GRID))
            continue;
        for (; overlap.axis < AXES; overlap.axis++)
            if (overlaps(&overlap, body_at(kernel, step)))
                return overlap;
        overlap.kind = OVERLAP_BY_ADDRESS;
        for (overlap.axis = 0; overlap.axis < AXES; overlap.axis++)
            if (overlaps_by_address(&overlap, body_at(kernel, step)))
                return overlap;
        overlap.kind = OVERLAP_BY_WARPS;
        if (overlaps_by_warps(&overlap, body_at(kernel, step)))
            return overlap;
    }
    return (Overlap){0};
}
