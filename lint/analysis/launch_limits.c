#include "analysis/launch_limits.h"

#include "analysis/api/attributes.h"
#include "analysis/device/extent.h"
#include "analysis/pitch/sizes.h"
#include "analysis/replay/survey.h"

static const int64_t BLOCK_LIMITS[] = {MOST_THREADS, MOST_THREADS, 64};
static const int64_t GRID_LIMITS[] = {INT32_MAX, UINT16_MAX, UINT16_MAX};

static const Sym *volume(Symbols *s, const Sym *const size[3])
{
    return sym_multiply(s, sym_multiply(s, size[0], size[1]), size[2]);
}

// Unknown sizes are at least 1, or the launch fails for that.
static int64_t least_volume(const Sym *const size[3])
{
    Range least = {1, 1};
    for (int axis = 0; axis < 3; axis++)
        if (size[axis]->range.low > 1)
            least = range_multiply(least, (Range){size[axis]->range.low, size[axis]->range.low});
    return least.low;
}

static Breach certain_breach(Symbols *s, const Launch *launch)
{
    int64_t bound = launch->kernel.function ? launch->kernel.function->max_threads : 0;
    int64_t threads = least_volume(launch->block_size);
    if (threads > MOST_THREADS)
        return (Breach){LIMIT_BLOCK, false, -1, volume(s, launch->block_size), MOST_THREADS};
    if (bound && threads > bound)
        return (Breach){LIMIT_LAUNCH_BOUNDS, false, -1, volume(s, launch->block_size), bound};
    for (int axis = 0; axis < 3; axis++) {
        const Sym *block = launch->block_size[axis];
        const Sym *grid = launch->grid_size[axis];
        if (block->range.low > BLOCK_LIMITS[axis])
            return (Breach){LIMIT_BLOCK, false, axis, block, BLOCK_LIMITS[axis]};
        if (grid->range.low > GRID_LIMITS[axis])
            return (Breach){LIMIT_GRID, true, axis, grid, GRID_LIMITS[axis]};
        if (sym_is(block, 0) || sym_is(grid, 0))
            return (Breach){LIMIT_EMPTY, sym_is(grid, 0), axis, sym_constant(s, 0), 1};
    }
    return (Breach){0};
}

// `tensor ? tensor->rows : 0` is the tensor's size wherever there is work.
static const Atom *size_within(const Atom *atom)
{
    const Atom *chosen = atom->kind == ATOM_SELECT && sym_is(atom->c, 0) ? sym_atom(atom->b) : NULL;
    return chosen ? chosen : atom;
}

// A test that it is positive, or of its remainder, leaves it as large as it likes.
static bool may_bound(Symbols *s, const Sym *condition, const Atom *size)
{
    const Atom *test = sym_atom(condition);
    if (test && (test->kind == ATOM_AND || test->kind == ATOM_OR))
        return may_bound(s, test->a, size) || may_bound(s, test->b, size);
    if (!test || !is_computed_from(condition, size) || test->kind == ATOM_NONZERO)
        return false;
    if (test->kind == ATOM_ZERO)
        return !sym_atom_of_kind(test->a, ATOM_REMAINDER);
    return test->kind != ATOM_POSITIVE || test->a->count > 1 || test->a->terms[0].coefficient < 0;
}

// A product of plain unknowns that the program has not bounded: no quotient, clamp or choice.
static bool is_unclamped(Symbols *s, const Event *event, const Sym *size)
{
    sym_each_atom (factor, size) {
        const Atom *atom = size_within(factor);
        if ((atom->kind != ATOM_OPAQUE && atom->kind != ATOM_PART) ||
            (atom->kind == ATOM_OPAQUE && atom->a) || atom->range.high != INT64_MAX)
            return false;
        for (const Guard *guard = event->guards; guard; guard = guard->outer)
            if (may_bound(s, guard->condition, atom))
                return false;
    }
    return size->count;
}

// What the kernel is told as well is a size of its data, unless the threads step by it.
static bool is_size_of_data(Symbols *s, const Launch *launch, const Sym *size)
{
    bool is_told = false;
    vec_each (argument, &launch->arguments)
        is_told |= argument->value.sym == size;
    for (size_t i = 0; is_told && launch->run && i < launch->run->steps.count; i++) {
        const Step *step = &launch->run->steps.items[i];
        const Atom *counter = step->kind == STEP_LOOP_BEGIN ? step->loop->counter : NULL;
        is_told = !counter || loop_step(s, counter) != size;
    }
    return is_told;
}

// The size itself, of one that is rounded up to whole warps.
static const Sym *before_rounding(Symbols *s, const Sym *block)
{
    const Sym *warps = sym_divide_exactly(s, block, sym_constant(s, WARP_SIZE));
    Rounding rounding = warps ? rounded_up_from(s, warps) : (Rounding){0};
    return sym_is(rounding.divisor, WARP_SIZE) ? rounding.size : block;
}

// The block is the data divided by the grid, and the grid has the size of a block.
static bool looks_swapped(Symbols *s, const Launch *launch)
{
    const Atom *blocks = sym_find(launch->block_size[0], ATOM_DIVIDE);
    const Sym *threads = volume(s, launch->grid_size);
    return blocks && blocks->b == launch->grid_size[0] && blocks->range.high > MOST_THREADS &&
           sym_is_constant(threads) && threads->constant % WARP_SIZE == 0 &&
           threads->constant <= MOST_THREADS;
}

static Breach possible_breach(Symbols *s, const Event *event)
{
    const Launch *launch = event->launch;
    const Sym *threads = launch->block_size[0];
    if (threads->range.low == MOST_THREADS && threads->range.high > MOST_THREADS &&
        sym_atom_of_kind(threads, ATOM_MAXIMUM))
        return (Breach){LIMIT_FLOOR, false, 0, threads, MOST_THREADS};
    if (looks_swapped(s, launch))
        return (Breach){LIMIT_SWAPPED, false, 0, launch->block_size[0], MOST_THREADS};
    for (int axis = 0; axis < 3; axis++) {
        const Sym *block = before_rounding(s, launch->block_size[axis]);
        const Sym *grid = launch->grid_size[axis];
        if (is_unclamped(s, event, block) && is_size_of_data(s, launch, block))
            return (Breach){LIMIT_BLOCK, false, axis, launch->block_size[axis], BLOCK_LIMITS[axis]};
        // A grid that comes whole from the caller is the caller's to keep small.
        bool is_built_here = value_field(s, launch->grid.value, axis == 1 ? "y" : "z").assigned.node;
        if (axis && is_built_here && is_unclamped(s, event, grid))
            return (Breach){LIMIT_GRID, true, axis, grid, GRID_LIMITS[axis]};
    }
    return (Breach){0};
}

// A size that is 0 wherever the trace shows it was set by code that the walk could not see.
static bool is_never_given_work(const Trace *trace, const Event *event)
{
    bool has_empty_size = false;
    vec_each (argument, &event->launch->arguments)
        has_empty_size |=
            sym_is(argument->value.sym, 0) && without_casts(argument->site.node)->kind != NODE_INTEGER;
    vec_each (other, &trace->events)
        if (other->kind == EVENT_LAUNCH && other->place.site.node == event->place.site.node &&
            !sym_is(volume(trace->symbols, other->launch->grid_size), 0))
            return false;
    return has_empty_size;
}

Breach find_breach(const Trace *trace, const Event *event)
{
    const Launch *launch = event->launch;
    Breach breach = certain_breach(trace->symbols, launch);
    if (!breach.kind)
        return possible_breach(trace->symbols, event);
    if (breach.kind == LIMIT_EMPTY && is_never_given_work(trace, event))
        return (Breach){0};
    const Sym *blocks = volume(trace->symbols, launch->grid_size);
    breach.is_certain = true;
    breach.fits_if_swapped = breach.kind == LIMIT_BLOCK && sym_is_constant(blocks) &&
                             blocks->constant <= MOST_THREADS && blocks->constant % WARP_SIZE == 0;
    return breach;
}

bool may_check_launch(const Trace *trace, const Event *event)
{
    if (!(event->place.site.node->flags & NODE_DISCARDED) && event->place.site.node->kind == NODE_CALL)
        return true;
    // The next trip of a loop may begin with the check.
    const Event *first = event;
    for (const Event *earlier = event; earlier > trace->events.items && earlier[-1].loop && event->loop;
         earlier--)
        if (earlier[-1].kind == EVENT_LAUNCH && earlier[-1].place.site.node == event->place.site.node)
            first = earlier - 1;
    return (size_t)(first - trace->events.items) < trace->last_error_check;
}

int64_t exceeded_shared_allowance(const Trace *trace, const Launch *launch)
{
    enum {
        USUAL_ALLOWANCE = 48 * 1024,
    };
    const Sym *bytes = launch->shared_bytes.value.sym;
    const Sym *allowance = launch->shared_allowance;
    if (!bytes || !launch->kernel.function || bytes->range.low <= USUAL_ALLOWANCE)
        return 0;
    if (allowance)
        return sym_is_constant(allowance) && bytes->range.low > allowance->constant ? allowance->constant : 0;
    return may_set_kernel_attributes(trace->surveys->program) ? 0 : USUAL_ALLOWANCE;
}
