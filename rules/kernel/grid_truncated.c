#include "fix/grid.h"
#include "rules/rule.h"
#include "wording/kernel.h"

enum {
    MARGIN = 4, // a stencil's or a vector's guard stops this little short of the size
};

// Along `axis`, the kernel goes up to `size`, and each block takes `per_block` of that.
typedef struct {
    int axis;
    const Guard *guard;
    const Sym *size;
    const Sym *per_block;
    const Sym *covered;
} Shortfall;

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
    if (!sym_is_constant(divisor) && sym_divide_exactly(s, size, sym_constant(s, LARGEST_BLOCK)))
        return false;
    const Atom *choice = sym_find(size, ATOM_SELECT);
    if (!choice)
        return !sym_divide_exactly(s, size, divisor) && !search_atoms(size, find_construction, s);
    const Sym *first = sym_substitute(s, size, choice, choice->b);
    return first != size && (may_leave_remainder(s, first, divisor) ||
                             may_leave_remainder(s, sym_substitute(s, size, choice, choice->c), divisor));
}

static bool falls_short(Symbols *s, const Shortfall *shortfall, const Sym *blocks)
{
    const Sym *left = sym_subtract(s, shortfall->size, shortfall->covered);
    if (sym_is_constant(left) && sym_is_constant(shortfall->per_block))
        return left->constant > 0 && left->constant < shortfall->per_block->constant;
    const Atom *division = division_of(blocks);
    if (!division || !division->b || division->b != shortfall->per_block)
        return false;
    const Sym *margin = sym_subtract(s, division->a, shortfall->size);
    bool is_rounded_up =
        sym_is_constant(division->b) && margin->constant >= division->b->constant - 2 && margin->constant > 0;
    return sym_is_constant(margin) && margin->constant >= 0 && margin->constant <= MARGIN && !is_rounded_up &&
           may_leave_remainder(s, division->a, division->b);
}

// A thread may take several of its block's elements in a short loop. This is the bound on the first.
static const Sym *within_block(Symbols *s, const Sym *room, const Sym *per_block)
{
    const Atom *variable = sym_find(room, ATOM_LOOP);
    const Loop *loop = variable ? variable->entity : NULL;
    const Sym *stride = loop && loop->trips ? loop_stride(s, loop, room) : NULL;
    bool stays = stride && sym_add(s, per_block, sym_multiply(s, stride, loop->trips))->range.low >= 0;
    return stays ? on_first_trip(s, room) : room;
}

static Shortfall shortfall_by(const Kernel *kernel, const Guard *guard, int axis)
{
    Symbols *s = kernel->symbols;
    const Atom *bound = guard->kind == GUARD_LOOP ? NULL : sym_atom_of_kind(guard->condition, ATOM_POSITIVE);
    const Atom *block = bound ? axis_index(bound->a, axis + 3) : NULL;
    if (!block)
        return (Shortfall){0};
    const Sym *blocks = kernel->run->grid[axis];
    Shortfall shortfall = {axis, guard, .per_block = sym_scale(s, sym_coefficient(s, bound->a, block), -1)};
    shortfall.size = without_indices(s, within_block(s, bound->a, shortfall.per_block),
                                     (VARIES_THREAD_X | VARIES_BLOCK_X) << axis);
    // A warp may stand for one element.
    const Atom *warp = sym_find(shortfall.size, ATOM_DIVIDE);
    if (warp && axis_index(warp->a, axis) && sym_is(shortfall.per_block, warp->range.high + 1))
        shortfall.size = sym_add(s, shortfall.size, warp->sym);
    shortfall.covered = sym_multiply(s, blocks, shortfall.per_block);
    // Blocks that overlap reach further than their starts suggest.
    const Atom *thread = axis_index(bound->a, axis);
    const Sym *reach = thread ? sym_multiply(s, sym_coefficient(s, bound->a, thread), thread->a) : NULL;
    if ((sym_varies(shortfall.size) & VARIES_GRID) ||
        (reach && sym_add(s, shortfall.per_block, reach)->range.low < 0))
        return (Shortfall){0};
    return falls_short(s, &shortfall, blocks) ? shortfall : (Shortfall){0};
}

// A stride loop goes on past the grid, and a block that is singled out may take the rest.
static bool kernel_takes_rest(const Kernel *kernel, const KernelRun *run, int axis)
{
    unsigned bit = (unsigned)VARIES_BLOCK_X << axis;
    vec_each (step, &run->steps) {
        if (step->kind == STEP_LOOP_BEGIN && (sym_varies(step->loop->condition) & bit) &&
            !depends_on_kind(step->loop->condition, ATOM_LOAD) && !sym_is_constant(step->loop->trips))
            return true;
        Admission admission = step_writes(step) ? admission_of(kernel, step->guards) : (Admission){0};
        if ((admission.pinned & bit) &&
            (step->loop || !sym_is(sym_at_start(kernel->symbols, admission.pinner->condition), 1)))
            return true;
    }
    return false;
}

static SearchStep find_in_size(const Atom *atom, void *context)
{
    const Shortfall *shortfall = context;
    if (atom->kind == ATOM_SELECT)
        return SEARCH_OPERANDS;
    return depends_on_atom(shortfall->size, atom) ? SEARCH_FOUND : SEARCH_SKIP;
}

// The program takes a remainder of the size, or has a loop that begins where the grid ends.
static bool program_minds_rest(const Kernel *kernel, Shortfall *shortfall)
{
    Symbols *s = kernel->symbols;
    for (size_t i = 0, count = s->atoms.count; i < count; i++) {
        const Atom *atom = s->atoms.items[i];
        bool is_mask = atom->kind == ATOM_OPERATION && atom->number == OP_BIT_AND;
        if ((atom->kind == ATOM_REMAINDER || is_mask) && !(atom->varies & VARIES_GRID) &&
            search_atoms(atom->a, find_in_size, shortfall))
            return true;
        if (atom->kind == ATOM_LOOP && !sym_is(shortfall->covered, 0) &&
            without_indices(s, atom->a, VARIES_THREAD | VARIES_BLOCK) == shortfall->covered)
            return true;
        // `n == blocks * block` is another way to write the check.
        bool is_test = atom->kind == ATOM_ZERO || atom->kind == ATOM_NONZERO || atom->kind == ATOM_POSITIVE;
        if (is_test && !sym_is_constant(shortfall->size) &&
            (atom->a == sym_subtract(s, shortfall->size, shortfall->covered) ||
             atom->a == sym_subtract(s, shortfall->covered, shortfall->size)))
            return true;
    }
    return false;
}

static bool is_given_rest(Symbols *s, const Launch *launch, const Shortfall *shortfall)
{
    const Sym *rest = sym_subtract(s, shortfall->size, shortfall->covered);
    vec_each (argument, &launch->arguments) {
        const Sym *value = argument->value.sym;
        const Sym *offset = value ? pointer_of(s, value).offset : NULL;
        if (offset && !sym_is(offset, 0) ? !!sym_divide_exactly(s, offset, shortfall->covered)
                                         : value == shortfall->covered || value == rest)
            return !sym_is(value, 0);
    }
    return launch->block_size[shortfall->axis] == rest;
}

// Whether the bound is what is left of a size after an offset, so that later launches go on from here.
static bool is_one_chunk(Symbols *s, const Launch *launch, const Shortfall *shortfall)
{
    vec_each (size, &launch->arguments) {
        vec_each (offset, &launch->arguments)
            if (size->value.sym && offset->value.sym && !sym_is(offset->value.sym, 0) &&
                sym_subtract(s, size->value.sym, offset->value.sym) == shortfall->size)
                return true;
    }
    return false;
}

static bool other_launch_takes_rest(const Check *check, const Event *event, const Shortfall *shortfall)
{
    vec_each (other, &check->trace->events)
        if (other->kind == EVENT_LAUNCH && other->launch->run != event->launch->run &&
            other->launch->grid_size[shortfall->axis] != event->launch->grid_size[shortfall->axis] &&
            is_given_rest(check->symbols, other->launch, shortfall))
            return true;
    return sym_is_constant(shortfall->size) && is_one_chunk(check->symbols, event->launch, shortfall);
}

static bool is_argument(const KernelRun *run, const Sym *value)
{
    vec_each (argument, &run->arguments)
        if (argument->value.sym == value)
            return true;
    return false;
}

// Among constants, the guard on a halo's `i - 1 < n` looks like a size of n + 1.
static bool is_size_of_data(const Kernel *kernel, const Step *step, const Shortfall *shortfall)
{
    if (!sym_is_constant(shortfall->size) || is_argument(kernel->run, shortfall->size))
        return true;
    if (is_argument(kernel->run, shortfall->covered) || !step_is_global(step))
        return false;
    return step_writes(step) ||
           object_of(step->address)->size == sym_scale(kernel->symbols, shortfall->size, step->size);
}

static Shortfall first_shortfall(const Kernel *kernel, const KernelRun *walked, int axis)
{
    vec_each (step, &walked->steps) {
        for (const Guard *guard = step_is_access(step) ? step->guards : NULL; guard; guard = guard->outer) {
            Shortfall shortfall = shortfall_by(kernel, guard, axis);
            if (shortfall.guard && is_size_of_data(kernel, step, &shortfall))
                return shortfall;
        }
    }
    return (Shortfall){0};
}

static Shortfall find_shortfall(const Check *check, const Event *event)
{
    Kernel kernel = kernel_of(check->trace, event);
    for (int axis = 0; kernel.run && axis < 3; axis++) {
        const Sym *blocks = kernel.run->grid[axis];
        const KernelRun *walked = blocks->count ? kernel.run : kernel.run->with_any_grid;
        if (!walked || (blocks->count && !division_of(blocks)))
            continue;
        Shortfall shortfall = first_shortfall(&kernel, walked, axis);
        if (shortfall.guard && !kernel_takes_rest(&kernel, walked, axis) &&
            !program_minds_rest(&kernel, &shortfall) && !other_launch_takes_rest(check, event, &shortfall))
            return shortfall;
    }
    return (Shortfall){0};
}

static bool is_in_function(Site site, Callee function)
{
    const Node *body = callee_body(function);
    return site.node && site.unit == function.unit && site.node->span.file == body->span.file &&
           site.node->span.begin >= body->span.begin && site.node->span.end <= body->span.end;
}

static const char *describe_loss(const Check *check, const Shortfall *shortfall)
{
    Symbols *s = check->symbols;
    const char *size = sym_text(s, shortfall->size);
    const char *per_block = sym_text(s, shortfall->per_block);
    if (sym_is_constant(shortfall->size) && sym_is_constant(shortfall->covered))
        return text_format(check->scratch, "covers only %s of %s elements", sym_text(s, shortfall->covered),
                           size);
    return text_format(check->scratch, "misses the last elements unless %s is a multiple of %s",
                       size ? text_format(check->scratch, "'%s'", size) : "their number",
                       per_block ? per_block : "the block size");
}

static void check_launch(Check *check, const Event *event)
{
    Shortfall shortfall = find_shortfall(check, event);
    if (!shortfall.guard)
        return;
    const KernelRun *run = event->launch->run;
    const char *name = callee_name(run->kernel);
    Site division = run->grid_computed[shortfall.axis];
    // A helper's division may be right for its other callers.
    bool is_local = is_in_function(division, event->place.activation->callee);
    Finding *finding = report(check, is_local ? division : event->place.site,
                              "the grid's %c size is rounded down, so kernel '%s' %s", 'x' + shortfall.axis,
                              name, describe_loss(check, &shortfall));
    if (is_local)
        add_note(check, finding, event->place.site, "'%s' is launched here", name);
    else
        add_note(check, finding, division, "the size is computed here");
    add_note(check, finding, shortfall.guard->place.site,
             "the kernel is ready for a last block that is not full");
    const char *repair = rounded_up(check, division);
    set_help(check, finding, "round up: %s", repair ? repair : "(n + block - 1) / block");
    if (is_local && may_add_block(check, division, shortfall.axis))
        fix_by_replacing(check, finding, division, repair);
}

const Rule kernel_grid_truncated = {
    .name = "kernel-grid-truncated",
    .severity = SEVERITY_ERROR,
    .subject = SUBJECT_WORK_SHARING,
    .yields_to = "kernel-single-thread kernel-serial-loop kernel-overlapping-loop kernel-unused-dimension",
    .summary = "the grid is n / block, rounded down, so the last elements are never processed",
    .explanation =
        "Integer division rounds down, inside `ceil()` too. Unless `n` is a multiple of the block size, a grid "
        "of `n / block` blocks has no thread for the last `n % block` elements, and they silently keep their "
        "old values. With `n` below the block size the launch fails.\n\n"
        "Round up: `(n + block - 1) / block`.\n\n"
        "The rule reports only kernels that guard their index with `n`, which shows that they expect a last "
        "block that is not full. It stays quiet when `n` is known to divide, when the program checks or asserts "
        "a remainder of it, when the kernel has a stride loop, and when another launch or loop takes the rest.",
    .events = ON(EVENT_LAUNCH),
    .check = check_launch,
};
