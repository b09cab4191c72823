// The ways in which a program sees to the elements that a grid does not cover.
#include "analysis/device/extent.h"

// A stride loop goes on past the grid, and a block that is singled out may take the rest.
static bool kernel_takes_rest(const Kernel *kernel, const Extent *extent)
{
    Symbols *s = kernel->symbols;
    bool has_one_block = sym_is(kernel->run->grid[extent->axis], 1);
    unsigned bit = (has_one_block ? VARIES_THREAD_X : VARIES_BLOCK_X) << extent->axis;
    vec_each (step, &kernel->run->steps) {
        const Loop *loop = step->kind == STEP_LOOP_BEGIN ? step->loop : NULL;
        bool is_own_guard = loop && extent->bounds_loop && loop->place.site.node == extent->guard.site.node;
        if (loop && !is_own_guard && (sym_varies(loop->condition) & bit) &&
            !depends_on_kind(loop->condition, ATOM_LOAD) && !sym_is_constant(loop->trips))
            return true;
        Admission admission = step_writes(step) ? admission_of(kernel, step->guards) : (Admission){0};
        if ((admission.pinned & bit) &&
            (step->loop || !sym_is(sym_at_start(s, admission.pinner->condition), 1)))
            return true;
    }
    return false;
}

static SearchStep find_in_size(const Atom *atom, void *context)
{
    const Extent *extent = context;
    if (atom->kind == ATOM_SELECT)
        return SEARCH_OPERANDS;
    return is_made_from(extent->size, atom) ? SEARCH_FOUND : SEARCH_SKIP;
}

// `n % 256` is about the size, and `n * pitch % 4` is not.
static bool has_term_of_size(const Sym *dividend, Extent *extent)
{
    for (size_t i = 0; i < dividend->count; i++) {
        const Term *term = &dividend->terms[i];
        size_t shared = 0;
        while (shared < term->count && search_atoms(term->factors[shared]->sym, find_in_size, extent))
            shared++;
        if (shared == term->count)
            return true;
    }
    return false;
}

// The program takes a remainder of the size, or has a loop that begins where the grid ends.
static bool program_minds_rest(const Kernel *kernel, Extent extent)
{
    Symbols *s = kernel->symbols;
    const Sym *rest = sym_subtract(s, extent.size, extent.covered);
    const Sym *excess = sym_scale(s, rest, -1);
    for (size_t i = 0; i < s->program_atoms; i++) {
        const Atom *atom = s->atoms.items[i];
        bool is_mask = atom->kind == ATOM_OPERATION && atom->number == OP_BIT_AND;
        if ((atom->kind == ATOM_REMAINDER || is_mask) && !(atom->varies & VARIES_GRID) &&
            has_term_of_size(atom->a, &extent))
            return true;
        if (atom->kind == ATOM_LOOP && !sym_is(extent.covered, 0) &&
            without_indices(s, atom->a, VARIES_THREAD | VARIES_BLOCK) == extent.covered)
            return true;
        // `n == blocks * block` is another way to write the check.
        bool is_test = atom->kind == ATOM_ZERO || atom->kind == ATOM_NONZERO || atom->kind == ATOM_POSITIVE;
        if (is_test && !sym_is_constant(extent.size) && (atom->a == rest || atom->a == excess))
            return true;
    }
    return false;
}

static bool is_given_rest(Symbols *s, const Launch *launch, const Extent *extent)
{
    const Sym *rest = sym_subtract(s, extent->size, extent->covered);
    vec_each (argument, &launch->arguments) {
        const Sym *value = argument->value.sym;
        const Sym *offset = value ? pointer_of(s, value).offset : NULL;
        if (offset && !sym_is(offset, 0) ? !!sym_divide_exactly(s, offset, extent->covered)
                                         : value == extent->covered || value == rest)
            return !sym_is(value, 0);
    }
    return launch->block_size[extent->axis] == rest;
}

// Whether the bound is what is left of a size after an offset, so that later launches go on from here.
static bool is_one_chunk(const Kernel *kernel, const Extent *extent)
{
    vec_each (size, &kernel->run->arguments) {
        vec_each (offset, &kernel->run->arguments)
            if (size->value.sym && offset->value.sym && !sym_is(offset->value.sym, 0) &&
                sym_subtract(kernel->symbols, size->value.sym, offset->value.sym) == extent->size)
                return true;
    }
    return false;
}

static bool other_launch_takes_rest(const Kernel *kernel, const Extent *extent)
{
    const Sym *blocks = kernel->run->grid[extent->axis];
    vec_each (other, &kernel->trace->events) {
        const Launch *launch = other->kind == EVENT_LAUNCH ? other->launch : NULL;
        if (!launch || launch->run == kernel->run)
            continue;
        bool is_same_kernel = launch->run && launch->run->kernel.function == kernel->run->kernel.function;
        if ((launch->grid_size[extent->axis] != blocks || is_same_kernel) &&
            is_given_rest(kernel->symbols, launch, extent))
            return true;
    }
    return sym_is_constant(extent->size) && is_one_chunk(kernel, extent);
}

bool is_rest_handled(const Kernel *kernel, const Extent *extent)
{
    return kernel_takes_rest(kernel, extent) || program_minds_rest(kernel, *extent) ||
           other_launch_takes_rest(kernel, extent);
}
