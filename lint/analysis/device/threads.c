// How many threads there are along each axis, which of them pass a guard, and what tells them apart.
#include "analysis/device/kernel.h"

enum {
    ALL_AXES = VARIES_THREAD | VARIES_BLOCK,
};

const Sym *axis_size(const KernelRun *run, int axis)
{
    return axis < 3 ? run->block[axis] : run->grid[axis - 3];
}

const char *axis_name(int axis)
{
    static const char *const names[AXES] = {"threadIdx.x", "threadIdx.y", "threadIdx.z",
                                            "blockIdx.x",  "blockIdx.y",  "blockIdx.z"};
    return names[axis];
}

const Atom *axis_index(const Sym *sym, int axis)
{
    sym_each_atom (atom, sym)
        if (atom->kind == ATOM_INDEX && atom->number == 1 << axis)
            return atom;
    return NULL;
}

const Sym *without_indices(Symbols *s, const Sym *sym, unsigned axes)
{
    for (int axis = 0; axis < AXES; axis++) {
        const Atom *index = axes & 1U << axis ? axis_index(sym, axis) : NULL;
        if (index)
            sym = sym_subtract(s, sym, sym_multiply(s, sym_coefficient(s, sym, index), index->sym));
    }
    return sym;
}

// A member of a dim3 that nothing is known about is 1 more often than not.
static bool is_unknown_dimension(const Atom *atom)
{
    const Atom *field = atom->kind == ATOM_PART ? sym_atom_of_kind(atom->a, ATOM_PART) : NULL;
    const Atom *name = field ? sym_atom_of_kind(field->b, ATOM_NAME) : NULL;
    return name && text_among(name->name, "x y z");
}

static bool sizes_a_buffer(const KernelRun *run, const Atom *atom)
{
    vec_each (use, &run->uses)
        if (is_made_from(use->object->size, atom))
            return true;
    return false;
}

// A global or a member may have been set to 1 by code that the walk did not follow.
static bool is_unknown_setting(const Kernel *kernel, const Atom *atom)
{
    return atom->kind == ATOM_PART && !is_parameter(kernel->trace->root, atom) &&
           !sizes_a_buffer(kernel->run, atom);
}

static bool is_several(const Kernel *kernel, const Sym *size)
{
    Symbols *s = kernel->symbols;
    if (size->range.low > 1 || size->range.high <= 1)
        return size->range.low > 1;
    if (!may_reach(kernel, size, 2, NULL) ||
        guards_imply(s, kernel->guards, sym_less(s, size, sym_constant(s, 2))))
        return false;
    const Atom *atom = sym_atom(size);
    if (!atom)
        return true;
    switch (atom->kind) {
    case ATOM_SELECT:
        return is_several(kernel, atom->b) && is_several(kernel, atom->c);
    case ATOM_LOOP:
        return false;
    default:
        return !is_unknown_dimension(atom) && !is_unknown_setting(kernel, atom);
    }
}

unsigned populated_axes(const Kernel *kernel, unsigned among)
{
    if (!kernel->run->is_launched)
        return among & VARIES_THREAD_X;
    unsigned axes = 0;
    for (int axis = 0; axis < AXES; axis++)
        if ((among & 1U << axis) && is_several(kernel, axis_size(kernel->run, axis)))
            axes |= 1U << axis;
    return axes;
}

const Sym *thread_count(const Kernel *kernel, unsigned axes)
{
    const Sym *count = sym_constant(kernel->symbols, 1);
    for (int axis = 0; axis < AXES; axis++)
        if (axes & 1U << axis)
            count = sym_multiply(kernel->symbols, count, axis_size(kernel->run, axis));
    return count;
}

typedef struct {
    const Kernel *kernel;
    bool watches_global; // what the kernel writes to global memory counts too
} Exchange;

static bool is_written(const KernelRun *run, const Object *object)
{
    vec_each (use, &run->uses)
        if (use->object == object && use->writes)
            return true;
    return false;
}

static SearchStep find_exchanged(const Atom *atom, void *context)
{
    const Exchange *exchange = context;
    if (atom->kind != ATOM_LOAD)
        return atom->is_of_kernel ? SEARCH_OPERANDS : SEARCH_SKIP;
    bool is_exchanged = !step_is_global(&(Step){STEP_LOAD, .address = atom->a}) ||
                        (exchange->watches_global && is_written(exchange->kernel->run, object_of(atom->a)));
    return is_exchanged ? SEARCH_FOUND : SEARCH_OPERANDS;
}

static unsigned variation(const Kernel *kernel, const Sym *sym, bool watches_global)
{
    unsigned varies = sym_varies(sym);
    // Threads that never look at who they are have nothing of their own to leave in memory.
    if ((varies & VARIES_UNKNOWN) ||
        (kernel->run->reads && search_atoms(sym, find_exchanged, &(Exchange){kernel, watches_global})))
        return ALL_AXES;
    return varies & ALL_AXES;
}

unsigned differs_along(const Kernel *kernel, const Sym *sym)
{
    return variation(kernel, sym, false);
}

// A sum of indices, each with a weight, and a rest that is the same for every thread.
typedef struct {
    unsigned axes;
    const Sym *weights[AXES];
    const Sym *rest;
} IndexSum;

// Weights are sizes, so one is positive if its terms are.
static bool is_positive(const Sym *weight)
{
    for (size_t i = 0; i < weight->count; i++)
        if (weight->terms[i].coefficient < 0)
            return false;
    return weight->count ? weight->constant >= 0 : weight->constant > 0;
}

// Leaves `axes` empty unless the value has that form, with positive weights.
static IndexSum index_sum(Symbols *s, const Sym *sym)
{
    IndexSum sum = {.rest = without_indices(s, sym, ALL_AXES)};
    if (sym_varies(sum.rest) & VARIES_GRID)
        return (IndexSum){0};
    for (int axis = 0; axis < AXES; axis++) {
        const Atom *index = axis_index(sym, axis);
        if (!index)
            continue;
        sum.weights[axis] = sym_coefficient(s, sym, index);
        if ((sym_varies(sum.weights[axis]) & VARIES_GRID) || !is_positive(sum.weights[axis]))
            return (IndexSum){0};
        sum.axes |= 1U << axis;
    }
    return sum;
}

// Whether the weights are those of digits, so that no two threads have the same sum.
static bool is_numbering(const Kernel *kernel, const IndexSum *sum)
{
    unsigned left = sum->axes;
    const Sym *weight = sym_constant(kernel->symbols, 1);
    for (int round = 0; round < AXES; round++) {
        for (int axis = 0; axis < AXES; axis++) {
            if ((left & 1U << axis) && sum->weights[axis] == weight) {
                left &= ~(1U << axis);
                weight = sym_multiply(kernel->symbols, weight, axis_size(kernel->run, axis));
            }
        }
    }
    return !left;
}

static unsigned pinned_by_equality(const Kernel *kernel, const Sym *difference)
{
    Symbols *s = kernel->symbols;
    const Atom *bits = sym_atom_of_kind(difference, ATOM_OPERATION);
    if (bits && bits->number == OP_BIT_OR)
        return pinned_by_equality(kernel, bits->a) | pinned_by_equality(kernel, bits->b);
    IndexSum sum = index_sum(s, difference);
    if (!sum.axes)
        sum = index_sum(s, sym_scale(s, difference, -1));
    return sum.axes && (sym_is(sum.rest, 0) || is_numbering(kernel, &sum)) ? sum.axes : 0;
}

// `room > 0`, where the indices take from the room.
static Admission admitted_by_bound(const Kernel *kernel, const Sym *room)
{
    IndexSum sum = index_sum(kernel->symbols, sym_scale(kernel->symbols, room, -1));
    Admission admission = {.bounded = sum.axes};
    for (int axis = 0; axis < AXES; axis++) {
        if ((sum.axes & 1U << axis) &&
            (sum.rest->range.low >= -1 ||
             sym_add(kernel->symbols, sum.rest, sum.weights[axis])->range.low >= 0))
            admission.pinned |= 1U << axis;
    }
    return admission;
}

// The first lane of the first warp is the first thread.
static const Sym *whole_index(Symbols *s, const Sym *zero, const Guard *guards)
{
    const Atom *lane = sym_atom_of_kind(zero, ATOM_REMAINDER);
    return lane && guards_imply(s, guards, sym_not(s, sym_divide(s, lane->a, lane->b))) ? lane->a : zero;
}

static Admission admitted_by(const Kernel *kernel, const Guard *guard, const Guard *all)
{
    // Whoever is in a loop passed its condition on the first trip.
    const Sym *condition =
        guard->kind == GUARD_LOOP ? on_first_trip(kernel->symbols, guard->condition) : guard->condition;
    const Atom *test = sym_atom(condition);
    Admission admission = {0};
    if (test && test->kind == ATOM_POSITIVE)
        admission = admitted_by_bound(kernel, test->a);
    else if (test && test->kind == ATOM_ZERO && !(sym_varies(condition) & VARIES_LOOP))
        admission.pinned = pinned_by_equality(kernel, whole_index(kernel->symbols, test->a, all));
    admission.obscure = variation(kernel, condition, true) & ~(admission.pinned | admission.bounded);
    return admission;
}

Admission admission_of(const Kernel *kernel, const Guard *guards)
{
    Admission all = {0};
    for (const Guard *guard = guards; guard; guard = guard->outer) {
        Admission one = admitted_by(kernel, guard, guards);
        all.pinned |= one.pinned;
        all.bounded |= one.bounded;
        all.obscure |= one.obscure;
        all.pinner = one.pinned ? guard : all.pinner;
    }
    return all;
}
