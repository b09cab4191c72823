#include "analysis/device/misfit.h"

#include "analysis/pitch/sizes.h"

enum {
    OLD_GRID_LIMIT = 65535,
    FEWEST_IDLE = 8, // threads for each one that works
};

// The other elements may be reached at a distance, as in `v[i]` and `v[i + n / 2]`.
static bool is_only_store(const Kernel *kernel, const Step *store)
{
    if (!step_writes(store) || !step_is_global(store))
        return false;
    Pointer own = pointer_of(kernel->symbols, store->address);
    vec_each (step, &kernel->run->steps) {
        Pointer other = step_writes(step) ? pointer_of(kernel->symbols, step->address) : (Pointer){0};
        if (other.object == own.object && other.offset != own.offset)
            return false;
    }
    return !(sym_varies(own.offset) & VARIES_UNKNOWN);
}

static bool bounds_index(const Kernel *kernel, const Step *step, const Extent *extent)
{
    for (const Guard *guard = step->guards; guard; guard = guard->outer)
        if (guard->place.site.node == extent->guard.site.node)
            return admission_of(kernel, step->guards).bounded & (unsigned)VARIES_BLOCK_X << extent->axis;
    return false;
}

// A block for each element, where a block has a thread for each of many.
static bool counts_threads(const Kernel *kernel, const Extent *extent)
{
    Symbols *s = kernel->symbols;
    const Sym *blocks = kernel->run->grid[extent->axis];
    const Sym *spare = sym_subtract(s, blocks, extent->size);
    const Sym *groups = sym_divide_exactly(s, blocks, extent->per_block);
    bool is_padded_size = sym_is_constant(spare)
                              ? spare->constant >= 0 && spare->constant < extent->per_block->range.low
                              : groups && rounded_up_from(s, groups).size == extent->size;
    if (!is_padded_size || extent->per_block->range.low < FEWEST_IDLE ||
        !may_reach(kernel, extent->size, DATA_SIZED, NULL))
        return false;
    vec_each (step, &kernel->run->steps)
        if (step_writes(step) && step_is_global(step) && !bounds_index(kernel, step, extent))
            return false;
    return true;
}

// `min(blocks, limit)`, in any of its spellings.
static Misfit capped(const Kernel *kernel, const Extent *extent)
{
    Symbols *s = kernel->symbols;
    const Atom *atom = sym_atom(kernel->run->grid[extent->axis]);
    if (!atom || (atom->kind != ATOM_MINIMUM && atom->kind != ATOM_SELECT) || kernel->loop)
        return (Misfit){0};
    const Sym *sides[] = {atom->b, atom->kind == ATOM_SELECT ? atom->c : atom->a};
    for (int i = 0; i < 2; i++) {
        const Sym *limit = sides[i];
        const Sym *wanted = sides[!i];
        bool is_minimum =
            atom->kind == ATOM_MINIMUM ||
            sym_implies(s, i ? sym_not(s, atom->a) : atom->a, sym_less(s, limit, sym_offset(s, wanted, 1)));
        const Sym *most = sym_multiply(s, limit, extent->per_block);
        const Sym *size = sym_is(extent->per_block, 1) ? wanted : rounded_up_from(s, wanted).size;
        if (is_minimum && size == extent->size && most->range.high < INT32_MAX &&
            !guards_imply(s, kernel->guards, sym_not(s, sym_less(s, most, size))) &&
            !guards_imply(s, kernel->guards, sym_not(s, sym_less(s, limit, wanted))))
            return (Misfit){MISFIT_CAPPED, *extent, limit, limit->range.low >= OLD_GRID_LIMIT};
    }
    return (Misfit){0};
}

static bool is_plain_multiple(const Sym *count)
{
    return count->count == 1 && count->terms[0].count == 1 && count->terms[0].factors[0]->kind == ATOM_OPAQUE;
}

// The grid takes no notice of the size: it is a constant, or so many blocks for each multiprocessor.
static Misfit fixed(const Kernel *kernel, const Extent *extent)
{
    const Sym *blocks = kernel->run->grid[extent->axis];
    const Atom *size = sym_atom(extent->size);
    bool is_free = size && (size->kind == ATOM_PART || (size->kind == ATOM_OPAQUE && !size->a)) &&
                   is_parameter(kernel->trace->root, size) && is_argument(kernel->run, extent->size) &&
                   !guards_test(kernel->guards, size);
    if (!is_free || kernel->loop || blocks->range.high <= 1 || blocks->range.high >= INT32_MAX ||
        !(sym_is_constant(blocks) || is_plain_multiple(blocks)) || !sym_is_constant(extent->per_block))
        return (Misfit){0};
    return (Misfit){MISFIT_FIXED, *extent, blocks, sym_is_constant(blocks)};
}

// `(width * height + 255) / 256` blocks along x alone, for a kernel that takes its row from y.
static bool is_flattened(const Kernel *kernel, const Extent *extent, const Sym *given)
{
    const KernelRun *run = kernel->run;
    const Sym *rows = sym_divide_exactly(kernel->symbols, given, extent->size);
    return !extent->axis && rows && !sym_is_constant(rows) && is_argument(run, rows) &&
           (run->mentions & VARIES_BLOCK_Y) &&
           sym_is(thread_count(kernel, VARIES_THREAD_Y | VARIES_BLOCK_Y), 1) && !extent->step->loop;
}

static bool is_size_of_other_axis(const Kernel *kernel, const Sym *size, int own_axis)
{
    for (int axis = 0; axis < 3; axis++) {
        Extents extents = axis == own_axis ? (Extents){0} : guarded_extents(kernel, axis);
        vec_each (extent, &extents)
            if (extent->size == size)
                return true;
    }
    return false;
}

// Whether the host has compared the two, or the kernel also keeps this axis within the grid's own size.
static bool are_related(const Kernel *kernel, const Extents *extents, const Sym *size, const Sym *given)
{
    vec_each (extent, extents)
        if (sym_is_constant(sym_subtract(kernel->symbols, extent->size, given)))
            return true;
    return guards_imply(kernel->symbols, kernel->guards,
                        sym_not(kernel->symbols, sym_less(kernel->symbols, given, size)));
}

// A kernel that is given a pointer into the buffer may still be told the length of all of it.
static bool ends_with_buffer(Symbols *s, const Extent *extent)
{
    Pointer first = pointer_of(s, sym_at_start(s, extent->step->address));
    return first.object && first.object->size && !sym_is(first.offset, 0) &&
           sym_add(s, first.offset, sym_scale(s, extent->covered, extent->step->size)) == first.object->size;
}

static Misfit sized_for_other(const Kernel *kernel, const Extents *extents, const Extent *extent)
{
    Symbols *s = kernel->symbols;
    const Sym *missing = sym_subtract(s, extent->size, extent->covered);
    if (sym_is_constant(extent->size) && sym_is_constant(missing)) {
        // With one element to go, it is the guard that has `<=` for `<`.
        bool is_short = missing->constant > 1 && !kernel->loop && !ends_with_buffer(s, extent) &&
                        !are_related(kernel, &(Extents){0}, extent->size, extent->covered);
        return is_short ? (Misfit){MISFIT_SHORT, *extent, extent->covered} : (Misfit){0};
    }
    Rounding rounding = rounded_up_from(s, kernel->run->grid[extent->axis]);
    if (!rounding.size)
        return (Misfit){0};
    if (rounding.size == extent->size) {
        bool is_wider = sym_subtract(s, rounding.divisor, extent->per_block)->range.low > 0;
        return is_wider ? (Misfit){MISFIT_WIDER_BLOCKS, *extent, rounding.divisor} : (Misfit){0};
    }
    if (rounding.divisor != extent->per_block || are_related(kernel, extents, extent->size, rounding.size))
        return (Misfit){0};
    if (is_size_of_other_axis(kernel, rounding.size, extent->axis))
        return (Misfit){MISFIT_SWAPPED, *extent, rounding.size};
    if (is_flattened(kernel, extent, rounding.size))
        return (Misfit){MISFIT_FLATTENED, *extent, rounding.size};
    const Sym *factor = sym_divide_exactly(s, extent->size, rounding.size);
    return factor && factor->range.high > 1 && !kernel->loop ? (Misfit){MISFIT_SHORT, *extent, rounding.size}
                                                             : (Misfit){0};
}

static bool fits_some_extent(Symbols *s, const Extents *extents)
{
    vec_each (extent, extents)
        if (sym_subtract(s, extent->covered, extent->size)->range.low >= 0)
            return true;
    return false;
}

Misfit find_misfit(const Kernel *kernel)
{
    for (int axis = 0; kernel->run && axis < 3; axis++) {
        Extents extents = guarded_extents(kernel, axis);
        vec_each (extent, &extents) {
            if (counts_threads(kernel, extent))
                return (Misfit){MISFIT_COUNTS_THREADS, *extent, kernel->run->grid[axis]};
            if (extent->bounds_loop || fits_some_extent(kernel->symbols, &extents))
                continue;
            Misfit misfit = capped(kernel, extent);
            misfit = misfit.kind ? misfit : fixed(kernel, extent);
            misfit = misfit.kind ? misfit : sized_for_other(kernel, &extents, extent);
            if (misfit.kind && is_only_store(kernel, extent->step) && !is_rest_handled(kernel, extent))
                return misfit;
        }
    }
    return (Misfit){0};
}

const Step *store_of_one_thread_blocks(const Kernel *kernel)
{
    const KernelRun *run = kernel->run;
    if (!run->is_launched || !sym_is(thread_count(kernel, VARIES_THREAD), 1) || run->launches ||
        run->print.site.node || !may_reach(kernel, thread_count(kernel, VARIES_BLOCK), DATA_SIZED, NULL))
        return NULL;
    const Step *store = NULL;
    vec_each (step, &run->steps) {
        // Threads that spin on each other are kept in warps of their own on purpose.
        if (step->is_volatile || (step->kind == STEP_ATOMIC && step->loop))
            return NULL;
        // Shared memory is then the one thread's scratch space, in which more would race.
        if (step_is_access(step) && step_is_shared(step))
            return NULL;
        // A template that is written for a block to share a row gets a single thread only for the shortest
        // rows.
        if ((step->kind == STEP_BLOCK_BARRIER || step->kind == STEP_WARP_BARRIER) &&
            run->kernel.function->arguments.count)
            return NULL;
        bool is_own = step_writes(step) && step_is_global(step) && (sym_varies(step->address) & VARIES_BLOCK);
        if (!store && (is_own || (step->kind == STEP_OPAQUE && step->guards &&
                                  (admission_of(kernel, step->guards).bounded & VARIES_BLOCK))))
            store = step;
    }
    return store;
}

bool is_one_off_set_up(const Kernel *kernel)
{
    bool others_repeat = false;
    vec_each (event, &kernel->trace->events)
        others_repeat |= event->kind == EVENT_KERNEL && event->loop;
    vec_each (step, &kernel->run->steps)
        if (step->loop)
            return false;
    return others_repeat && !kernel->loop;
}
