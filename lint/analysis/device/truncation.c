#include "analysis/device/truncation.h"

#include "ir/program.h"

enum {
    MARGIN = 4, // a stencil's or a vector's guard stops this little short of the size
};

// A quotient that is kept within limits, as in `max(n / block, 1)`, is as short of n as before.
static const Atom *division_of(const Sym *blocks)
{
    const Atom *atom = sym_atom(blocks);
    if (!atom || atom->kind == ATOM_DIVIDE)
        return atom;
    if (atom->kind != ATOM_SELECT && atom->kind != ATOM_MINIMUM && atom->kind != ATOM_MAXIMUM)
        return NULL;
    const Sym *other = atom->kind == ATOM_SELECT ? atom->c : atom->a;
    const Atom *is_empty = atom->kind == ATOM_SELECT ? sym_atom_of_kind(atom->a, ATOM_ZERO) : NULL;
    if (is_empty && is_empty->a == other)
        return division_of(other);
    if (!sym_is_constant(atom->b) && !sym_is_constant(other))
        return NULL;
    return division_of(sym_is_constant(other) ? atom->b : other);
}

// Sizes that are shifted, masked, rounded, doubled by a loop or taken from a table in one are often
// multiples by construction.
static SearchStep find_construction(const Atom *atom, void *context)
{
    if (atom->kind == ATOM_LOOP)
        return sym_is(loop_step(context, atom), 1) ? SEARCH_SKIP : SEARCH_FOUND;
    if (atom->kind == ATOM_OPERATION || atom->kind == ATOM_REMAINDER || atom->kind == ATOM_MINIMUM ||
        atom->kind == ATOM_MAXIMUM)
        return SEARCH_FOUND;
    if (atom->kind == ATOM_DIVIDE)
        return SEARCH_OPERANDS;
    return atom->varies ? SEARCH_FOUND : SEARCH_SKIP;
}

static bool may_leave_remainder(Symbols *s, const Sym *size, const Sym *divisor)
{
    // Block sizes are nearly always powers of two, which all divide the largest.
    if (!sym_is_constant(divisor) && sym_divide_exactly(s, size, sym_constant(s, MOST_THREADS)))
        return false;
    const Atom *choice = sym_find(size, ATOM_SELECT);
    if (!choice)
        return !sym_divide_exactly(s, size, divisor) && !search_atoms(size, find_construction, s);
    const Sym *first = sym_substitute(s, size, choice, choice->b);
    return first != size && (may_leave_remainder(s, first, divisor) ||
                             may_leave_remainder(s, sym_substitute(s, size, choice, choice->c), divisor));
}

// `n + 255` and `n + block - 1`, as opposed to `n + 2`.
static bool is_padded(const Node *node)
{
    if (node->kind == NODE_CAST || (node->kind == NODE_BINARY && node->op == OP_SUBTRACT))
        return is_padded(child(node, 0));
    if (node->kind != NODE_BINARY || node->op != OP_ADD)
        return false;
    return child(node, 1)->kind != NODE_INTEGER || child(node, 1)->value > MARGIN;
}

static bool rounds_down(const Node *node)
{
    if (node->kind == NODE_BINARY)
        return (node->op == OP_DIVIDE || node->op == OP_SHIFT_RIGHT) && !is_padded(child(node, 0));
    for (size_t i = 0; i < node->child_count; i++)
        if (rounds_down(child(node, i)))
            return true;
    return false;
}

static bool falls_short(const Kernel *kernel, const Extent *extent)
{
    Symbols *s = kernel->symbols;
    const Sym *blocks = kernel->run->grid[extent->axis];
    const Sym *left = sym_subtract(s, extent->size, extent->covered);
    if (sym_is_constant(left) && sym_is_constant(extent->per_block)) {
        // The division itself is out of sight when the compiler has folded it.
        const Node *computed = kernel->run->grid_computed[extent->axis].node;
        return left->constant > 0 && left->constant < extent->per_block->constant &&
               ((computed && rounds_down(computed)) ||
                (blocks->range.low > 1 && is_argument(kernel->run, extent->size)));
    }
    const Atom *division = division_of(blocks);
    if (!division || division->b != extent->per_block)
        return false;
    const Sym *margin = sym_subtract(s, division->a, extent->size);
    bool is_rounded_up =
        sym_is_constant(division->b) && margin->constant >= division->b->constant - 2 && margin->constant > 0;
    return sym_is_constant(margin) && margin->constant >= 0 && margin->constant <= MARGIN && !is_rounded_up &&
           may_leave_remainder(s, division->a, division->b);
}

// With no guard, it is the buffer that shows how far the work goes. A caller may be bound to pass whole
// blocks, so the size must be the program's own: a constant, or one that `main` reads.
static Extent extent_of_buffer(const Kernel *kernel, const Step *step, int axis)
{
    Symbols *s = kernel->symbols;
    Pointer pointer = pointer_of(s, step->address);
    const Atom *block = axis_index(pointer.offset, axis + 3);
    const Atom *thread = axis_index(pointer.offset, axis);
    if (!pointer.object->size || !block || !thread || step->loop || step->guards)
        return (Extent){0};
    const Sym *weight = sym_coefficient(s, pointer.offset, thread);
    const Sym *length = sym_divide_exactly(s, pointer.object->size, weight);
    if (!length || sym_coefficient(s, pointer.offset, block) != sym_multiply(s, weight, thread->a) ||
        !sym_is(sym_at_start(s, pointer.offset), 0))
        return (Extent){0};
    const Atom *division = division_of(block->a);
    bool is_input = division && callee_is_main(kernel->trace->root) && !kernel->loop &&
                    sym_divide_exactly(s, length, division->a);
    if (!is_input && !sym_is_constant(length))
        return (Extent){0};
    return (Extent){axis, .step = step, .size = is_input ? division->a : length, .per_block = thread->a,
                    .covered = sym_multiply(s, block->a, thread->a)};
}

Extent find_truncation(const Kernel *kernel)
{
    for (int axis = 0; kernel->run && axis < 3; axis++) {
        const Sym *blocks = kernel->run->grid[axis];
        if (!sym_is_constant(blocks) && !division_of(blocks))
            continue;
        Extents extents = guarded_extents(kernel, axis);
        vec_each (step, &kernel->run->steps) {
            bool is_result = !extents.count && step_writes(step) && step_is_global(step);
            Extent extent = is_result ? extent_of_buffer(kernel, step, axis) : (Extent){0};
            if (extent.size)
                vec_push(kernel->trace->arena, &extents, extent);
        }
        vec_each (extent, &extents)
            if (falls_short(kernel, extent) && !is_rest_handled(kernel, extent))
                return *extent;
    }
    return (Extent){0};
}

bool has_dividing_default(Symbols *s, const Extent *extent)
{
    const Atom *choice = sym_atom_of_kind(extent->size, ATOM_SELECT);
    if (!choice || sym_is_constant(choice->b) == sym_is_constant(choice->c))
        return false;
    return sym_divide_exactly(s, sym_is_constant(choice->b) ? choice->b : choice->c, extent->per_block);
}

static bool is_kept_out(const Kernel *kernel, const Step *step, int axis)
{
    vec_each (comparison, &kernel->run->settled)
        if (axis_index(comparison->room, axis + 3) && settled_governs(kernel->run, comparison, step))
            return true;
    return admission_of(kernel, step->guards).bounded & (unsigned)VARIES_BLOCK_X << axis;
}

// Whether the address depends on the block only through the thread's index in the grid. One that does
// not, such as `sums[blockIdx.x]`, lies in a buffer that may have been sized for the shorter grid.
static bool follows_grid_index(Symbols *s, const Step *step, int axis)
{
    const Sym *offset = on_first_trip(s, pointer_of(s, step->address).offset);
    const Atom *block = axis_index(offset, axis + 3);
    const Atom *thread = axis_index(offset, axis);
    if (!block)
        return !(sym_varies(offset) & (unsigned)VARIES_BLOCK_X << axis) ||
               (sym_varies(offset) & (unsigned)VARIES_THREAD_X << axis);
    return thread && sym_coefficient(s, offset, block) ==
                         sym_multiply(s, sym_coefficient(s, offset, thread), thread->a);
}

static bool takes_partial_block(const Kernel *kernel, int axis)
{
    const KernelRun *run = kernel->run;
    // In a grid of one block, the walk cannot tell what depends on the block's index.
    if (!run || run->is_incomplete || run->has_goto || sym_is(run->grid[axis], 1))
        return false;
    vec_each (step, &run->steps) {
        if (step->kind == STEP_OPAQUE || (step_may_synchronize(step) && is_kept_out(kernel, step, axis)))
            return false;
        if (!step_is_global(step))
            continue;
        bool is_own = sym_varies(step->address) & (unsigned)VARIES_BLOCK_X << axis;
        if ((is_own || step_writes(step)) &&
            !(is_kept_out(kernel, step, axis) && follows_grid_index(kernel->symbols, step, axis)))
            return false;
    }
    return true;
}

bool may_add_block(const Trace *trace, Site division, int axis)
{
    const Sym *blocks = NULL;
    vec_each (event, &trace->events) {
        const Launch *launch = event->kind == EVENT_LAUNCH ? event->launch : NULL;
        if (!launch || (launch->run ? launch->run->grid_computed[axis].node != division.node
                                    : blocks && launch->grid_size[axis] != blocks))
            continue;
        Kernel kernel = kernel_of(trace, event);
        blocks = launch->grid_size[axis];
        if (!takes_partial_block(&kernel, axis))
            return false;
    }
    return true;
}

bool works_in_tiles(const Kernel *kernel)
{
    vec_each (step, &kernel->run->steps)
        if (step_is_access(step) && step_is_shared(step))
            return true;
    return false;
}
