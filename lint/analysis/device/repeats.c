// Finding that one thread repeats the stores of another. Going to the next thread and back by some
// trips must then leave the address, the value and the conditions of the store as they were.
#include "analysis/device/overlap.h"

typedef struct {
    Symbols *symbols;
    const Loop *loop;
    const Atom *index;
    const Sym *trips; // how many to go back
    int budget;       // values share subexpressions
} Shift;

static bool is_uniform(const Sym *weight)
{
    return !(sym_varies(weight) & (VARIES_GRID | VARIES_LOOP));
}

static bool stays(Shift *shift, const Sym *sym);

// What the shift adds to the value, or NULL if that is not known.
static const Sym *drift(Shift *shift, const Sym *sym);

static const Sym *drift_of_atom(Shift *shift, const Atom *atom)
{
    Symbols *s = shift->symbols;
    if (atom->kind == ATOM_INDEX || !(atom->varies & (shift->index->varies | VARIES_LOOP | VARIES_UNKNOWN)))
        return sym_constant(s, atom == shift->index);
    if (shift->budget-- <= 0 || (atom->varies & VARIES_UNKNOWN) ||
        (atom->kind == ATOM_LOAD && !step_is_global(&(Step){STEP_LOAD, .address = atom->a})))
        return NULL;
    if (atom->kind != ATOM_LOOP)
        return stays(shift, atom->a) && stays(shift, atom->b) && stays(shift, atom->c) ? sym_constant(s, 0)
                                                                                       : NULL;
    const Sym *step = loop_step(s, atom);
    const Sym *start = step && stays(shift, step) ? drift(shift, atom->a) : NULL;
    if (!start || atom->entity != shift->loop)
        return start;
    return sym_subtract(s, start, sym_multiply(s, step, shift->trips));
}

static const Sym *drift(Shift *shift, const Sym *sym)
{
    Symbols *s = shift->symbols;
    const Sym *sum = sym_constant(s, 0);
    for (size_t i = 0; i < sym->count; i++) {
        const Sym *term = sym_of_term(s, sym->terms[i]);
        sym_each_atom (factor, term) {
            const Sym *moved = drift_of_atom(shift, factor);
            if (!moved)
                return NULL;
            if (!sym_is(moved, 0))
                sum = sym_add(s, sum, sym_multiply(s, sym_coefficient(s, term, factor), moved));
        }
    }
    return sum;
}

static bool stays(Shift *shift, const Sym *sym)
{
    return !sym || sym_is(drift(shift, sym), 0);
}

const Atom *repeating_index(const Kernel *kernel, const Loop *loop, const Step *store, int axis)
{
    enum {
        MOST_ATOMS = 200,
    };
    Symbols *s = kernel->symbols;
    if (!(sym_varies(store->address) & 1U << axis) || !store->stored)
        return NULL;
    const Sym *offset = pointer_of(s, store->address).offset;
    const Sym *stride = loop_stride(s, loop, offset);
    const Sym *first = stride && !sym_is(stride, 0) ? on_first_trip(s, offset) : NULL;
    const Atom *index = first ? axis_index(first, axis) : NULL;
    const Sym *trips = index ? sym_divide_exactly(s, sym_coefficient(s, first, index), stride) : NULL;
    if (!sym_is_constant(trips) || trips->constant <= 0 || !is_uniform(stride))
        return NULL;
    Shift shift = {s, loop, index, trips, MOST_ATOMS};
    if (!stays(&shift, store->address) || !stays(&shift, store->stored))
        return NULL;
    for (const Guard *guard = store->guards; guard && guard != loop->guards; guard = guard->outer)
        if (guard->condition != loop->condition && !stays(&shift, guard->condition))
            return NULL;
    return populated_axes(kernel, 1U << axis) &&
                   may_reach(kernel, loop->trips, 2 * trips->constant, loop->guards)
               ? index
               : NULL;
}

static SearchStep find_warp(const Atom *atom, void *lane)
{
    if (atom == lane)
        return SEARCH_SKIP;
    bool is_private = atom->kind == ATOM_LOAD && !step_is_global(&(Step){STEP_LOAD, .address = atom->a});
    bool is_thread = atom->kind == ATOM_INDEX && atom->number == VARIES_THREAD_X;
    return is_thread || is_private || (atom->varies & VARIES_UNKNOWN) ? SEARCH_FOUND : SEARCH_OPERANDS;
}

static bool tells_warps_apart(const Step *step, const Atom *lane)
{
    for (const Guard *guard = step->guards; guard; guard = guard->outer)
        if (search_atoms(guard->condition, find_warp, (void *)lane))
            return true;
    return search_atoms(step->address, find_warp, (void *)lane);
}

// A block of unknown size is meant to have several warps if its threads wait for each other.
static bool has_several_warps(const KernelRun *run)
{
    if (sym_is_constant(run->block[0]))
        return run->block[0]->constant > WARP_SIZE;
    vec_each (step, &run->steps)
        if (step->kind == STEP_BLOCK_BARRIER)
            return run->block[0]->range.high > WARP_SIZE;
    return false;
}

const Step *store_of_every_warp(const Kernel *kernel, Body body, const Atom *lane)
{
    if (!has_several_warps(kernel->run) || !may_reach(kernel, body.loop->trips, 2, body.loop->guards))
        return NULL;
    vec_each (step, &body)
        if (step->kind == STEP_STORE && step_is_global(step) &&
            step_advances(kernel->symbols, step, body.loop) && !tells_warps_apart(step, lane))
            return step;
    return NULL;
}
