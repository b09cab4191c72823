#include "analysis/device/extent.h"

// A thread may take several of its block's elements in a short loop. This is the bound on the first.
static const Sym *within_block(Symbols *s, const Sym *room, const Sym *per_block)
{
    const Atom *variable = sym_find(room, ATOM_LOOP);
    const Loop *loop = variable ? variable->entity : NULL;
    const Sym *stride = loop && loop->trips ? loop_stride(s, loop, room) : NULL;
    bool stays = stride && sym_add(s, per_block, sym_multiply(s, stride, loop->trips))->range.low >= 0;
    return stays ? on_first_trip(s, room) : room;
}

// The extent that `room > 0` gives; it has no size if that does not bound the axis's index.
static Extent extent_by(const Kernel *kernel, const Sym *room, int axis)
{
    Symbols *s = kernel->symbols;
    const Sym *blocks = kernel->run->grid[axis];
    const Atom *block = axis_index(room, axis + 3);
    const Atom *thread = axis_index(room, axis);
    const Sym *reach = thread ? sym_multiply(s, sym_coefficient(s, room, thread), thread->a) : NULL;
    if (!block && !(reach && sym_is(blocks, 1)))
        return (Extent){0};
    Extent extent = {axis, .per_block = sym_scale(s, block ? sym_coefficient(s, room, block) : reach, -1)};
    extent.size = without_indices(s, within_block(s, room, extent.per_block),
                                  (VARIES_THREAD_X | VARIES_BLOCK_X) << axis);
    // A warp may stand for one element.
    const Atom *warp = sym_find(extent.size, ATOM_DIVIDE);
    if (warp && axis_index(warp->a, axis) && sym_is(sym_offset(s, extent.per_block, -1), warp->range.high))
        extent.size = sym_add(s, extent.size, warp->sym);
    extent.covered = sym_multiply(s, blocks, extent.per_block);
    // Blocks that overlap reach further than their starts suggest.
    bool overlaps = reach && sym_add(s, extent.per_block, reach)->range.high < 0;
    return (sym_varies(extent.size) & VARIES_GRID) || extent.per_block->range.high <= 0 || overlaps
               ? (Extent){0}
               : extent;
}

// A loop whose step is a constant, under a grid that is not, strides over the largest grid. In a smaller
// one only its first trip counts.
static Extent extent_by_loop(const Kernel *kernel, const Sym *room, int axis)
{
    Symbols *s = kernel->symbols;
    const Atom *counter = sym_find(room, ATOM_LOOP);
    const Sym *stride = counter ? loop_stride(s, counter->entity, room) : NULL;
    if (!sym_is_constant(stride) || sym_is_constant(kernel->run->grid[axis]))
        return (Extent){0};
    Extent extent = extent_by(kernel, on_first_trip(s, room), axis);
    extent.bounds_loop = true;
    return extent.size && sym_is_constant(extent.per_block) && -stride->constant >= extent.covered->range.high
               ? extent
               : (Extent){0};
}

// Among constants, the guard on a halo's `i - 1 < n` looks like a size of n + 1.
static bool is_size_of_data(const Kernel *kernel, const Extent *extent)
{
    const Step *step = extent->step;
    if (!sym_is_constant(extent->size) || is_argument(kernel->run, extent->size))
        return true;
    if (is_argument(kernel->run, extent->covered) || !step_is_global(step))
        return false;
    bool is_by_block = kernel->run->reads & (unsigned)VARIES_BLOCK_X << extent->axis;
    return is_by_block && (step_writes(step) || object_of(step->address)->size ==
                                                    sym_scale(kernel->symbols, extent->size, step->size));
}

static void add_extent(const Kernel *kernel, Extents *extents, Extent extent, Place guard, const Step *step)
{
    extent.guard = guard;
    extent.step = step;
    if (!extent.size || !is_size_of_data(kernel, &extent))
        return;
    vec_each (known, extents) {
        if (known->size == extent.size && known->per_block == extent.per_block) {
            bool is_result = step_writes(step) && step_is_global(step);
            if (is_result && !(step_writes(known->step) && step_is_global(known->step)))
                known->step = step;
            return;
        }
    }
    vec_push(kernel->trace->arena, extents, extent);
}

static void add_settled_extents(const Kernel *kernel, Extents *extents, int axis)
{
    const KernelRun *run = kernel->run;
    vec_each (comparison, &run->settled) {
        Extent extent = extent_by(kernel, comparison->room, axis);
        if (!extent.size || extent.size == extent.covered)
            continue;
        vec_each (step, &run->steps)
            if (step_is_access(step) && settled_governs(run, comparison, step))
                add_extent(kernel, extents, extent, comparison->place, step);
    }
}

Extents guarded_extents(const Kernel *kernel, int axis)
{
    Extents extents = {0};
    unsigned axes = (VARIES_THREAD_X | VARIES_BLOCK_X) << axis;
    vec_each (step, &kernel->run->steps) {
        for (const Guard *guard = step_is_access(step) ? step->guards : NULL; guard; guard = guard->outer) {
            const Atom *bound = sym_atom_of_kind(guard->condition, ATOM_POSITIVE);
            if (!bound || !(bound->varies & axes))
                continue;
            Extent extent = guard->kind == GUARD_LOOP ? extent_by_loop(kernel, bound->a, axis)
                                                      : extent_by(kernel, bound->a, axis);
            add_extent(kernel, &extents, extent, guard->place, step);
        }
    }
    add_settled_extents(kernel, &extents, axis);
    return extents;
}

// `n / b + (n % b != 0)`, and the same with an `if` or a `?:`.
static Rounding rounded_up_by_test(Symbols *s, const Sym *blocks)
{
    const Atom *choice = sym_atom_of_kind(blocks, ATOM_SELECT);
    const Atom *quotient = sym_find(choice ? choice->b : blocks, ATOM_DIVIDE);
    if (!quotient)
        return (Rounding){0};
    const Sym *whole = sym_multiply(s, quotient->sym, quotient->b);
    const Sym *remainder = sym_remainder(s, quotient->a, quotient->b);
    const Sym *more = sym_offset(s, quotient->sym, 1);
    const Sym *tests[] = {sym_truth(s, remainder), sym_less(s, sym_constant(s, 0), remainder),
                          sym_less(s, whole, quotient->a), sym_not(s, sym_equal(s, whole, quotient->a))};
    for (size_t i = 0; i < COUNT_OF(tests); i++)
        if (blocks == sym_add(s, quotient->sym, tests[i]) ||
            blocks == sym_select(s, tests[i], more, quotient->sym) ||
            blocks == sym_select(s, sym_not(s, tests[i]), quotient->sym, more))
            return (Rounding){quotient->a, quotient->b};
    return (Rounding){0};
}

Rounding rounded_up_from(Symbols *s, const Sym *blocks)
{
    const Atom *quotient = sym_atom_of_kind(sym_offset(s, blocks, -blocks->constant), ATOM_DIVIDE);
    if (!quotient || blocks->constant < 0 || blocks->constant > 1)
        return rounded_up_by_test(s, blocks);
    const Sym *divisor = quotient->b;
    const Sym *dividend = sym_add(s, quotient->a, sym_scale(s, divisor, blocks->constant));
    const Sym *size = sym_subtract(s, dividend, divisor);
    // `n / b + 1` has a block to spare when b divides n, but n is still what was meant.
    size = sym_offset(s, size, size->constant != 0);
    bool is_padded = sym_is_constant(divisor) ? dividend->constant * 2 >= divisor->constant
                                              : size->count < dividend->count;
    return is_padded ? (Rounding){size, divisor} : (Rounding){0};
}
