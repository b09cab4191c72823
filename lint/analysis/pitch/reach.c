#include "analysis/pitch/reach.h"

#include "analysis/device/kernel.h"

enum {
    DEEPEST_OPERAND = 6,
};

static bool has_index(const Sym *sym, int depth);

// A size that a host loop computed also varies with a loop, but not while the kernel runs.
static bool is_index(const Atom *atom, int depth)
{
    if (atom->varies != VARIES_LOOP || depth == DEEPEST_OPERAND)
        return atom->varies & VARIES_GRID;
    if (atom->kind == ATOM_LOOP)
        return is_in_kernel(((const Loop *)atom->entity)->place);
    return has_index(atom->a, depth + 1) || has_index(atom->b, depth + 1) || has_index(atom->c, depth + 1);
}

static bool has_index(const Sym *sym, int depth)
{
    sym_each_atom (atom, sym)
        if (is_index(atom, depth))
            return true;
    return false;
}

static const Atom *index_in(const Term *term)
{
    for (size_t i = 0; i < term->count; i++)
        if (is_index(term->factors[i], 0))
            return term->factors[i];
    return NULL;
}

// Where `room > 0` bounds an index, the offset at that bound; else the offset as it is.
static const Sym *at_bound(Symbols *s, const Sym *offset, const Sym *room)
{
    const Sym *weight = NULL;
    for (size_t i = 0; !weight && i < room->count; i++) {
        const Atom *index = index_in(&room->terms[i]);
        if (index && room->terms[i].coefficient < 0 && has_factor(offset, index))
            weight = sym_divide_exactly(s, sym_coefficient(s, offset, index),
                                        sym_scale(s, sym_coefficient(s, room, index), -1));
    }
    if (!weight || has_index(weight, 0) || !exceeds(s, weight, sym_constant(s, 0)))
        return offset;
    const Sym *bounded = sym_add(s, offset, sym_multiply(s, weight, sym_offset(s, room, -1)));
    for (size_t i = 0; i < room->count; i++) {
        const Atom *index = index_in(&room->terms[i]);
        if (index && has_factor(bounded, index))
            return offset;
    }
    return bounded;
}

static const Sym *at_bounds(Symbols *s, const Sym *offset, const Guard *guards)
{
    for (; guards && has_index(offset, 0); guards = guards->outer) {
        const Atom *test = sym_atom_of_kind(guards->condition, ATOM_POSITIVE);
        if (test)
            offset = at_bound(s, offset, test->a);
    }
    return offset;
}

// Under `y == 0`, the bound on y says nothing.
static bool is_pinned(const Sym *offset, const Guard *guards)
{
    for (; guards; guards = guards->outer) {
        const Atom *test = sym_atom_of_kind(guards->condition, ATOM_ZERO);
        for (size_t i = 0; test && i < test->a->count; i++)
            if (has_factor(offset, index_in(&test->a->terms[i])))
                return true;
    }
    return false;
}

const Sym *guarded_reach(Symbols *s, const Sym *offset, const Guard *guards)
{
    if (is_pinned(offset, guards))
        return NULL;
    offset = at_bounds(s, offset, guards);
    return has_index(offset, 0) ? NULL : offset;
}

static const Sym *last_unguarded(Symbols *s, const Atom *atom, void *guards)
{
    if (atom->kind == ATOM_LOOP && is_in_kernel(((const Loop *)atom->entity)->place))
        return sym_at_start(s, atom->sym);
    if (atom->kind != ATOM_INDEX)
        return atom->sym;
    return guards_test(guards, atom) ? sym_constant(s, 0) : sym_offset(s, atom->a, -1);
}

const Sym *attained_reach(Symbols *s, const Sym *offset, const Guard *guards)
{
    if (is_pinned(offset, guards))
        return NULL;
    offset = sym_rewrite(s, at_bounds(s, offset, guards), last_unguarded, (void *)guards);
    return has_index(offset, 0) ? NULL : offset;
}

// A block of threads, or a loop over blocks, may span one row by chance.
static bool may_span_by_chance(const Sym *offset, const Atom *index)
{
    unsigned threads = index->kind == ATOM_INDEX ? (index->varies & VARIES_BLOCK) / VARIES_BLOCK_X : 0;
    return (sym_varies(offset) & threads) || (index->kind == ATOM_LOOP && (index->varies & VARIES_GRID));
}

// What one more thread, block or trip adds, or one more of any other index.
static const Sym *step_along(Symbols *s, const Sym *offset, const Atom *index)
{
    const Sym *weight = sym_coefficient(s, offset, index);
    const Sym *step = index->kind == ATOM_LOOP ? loop_step(s, index) : NULL;
    return step ? sym_multiply(s, weight, step) : weight;
}

bool steps_exactly_by(Symbols *s, const Sym *offset, const Sym *stride)
{
    for (size_t i = 0; i < offset->count; i++) {
        const Atom *index = index_in(&offset->terms[i]);
        if (index && (index->kind == ATOM_INDEX || index->kind == ATOM_LOOP) &&
            step_along(s, offset, index) == stride &&
            !(sym_is_constant(stride) && may_span_by_chance(offset, index)))
            return true;
    }
    return false;
}

bool steps_by(Symbols *s, const Sym *offset, const Sym *stride)
{
    for (size_t i = 0; i < offset->count; i++) {
        const Atom *index = index_in(&offset->terms[i]);
        // `i - i / w * w` is a remainder.
        if (!index || (index->kind == ATOM_DIVIDE && offset->terms[i].coefficient < 0))
            continue;
        const Sym *step = step_along(s, offset, index);
        if (index->kind != ATOM_INDEX && sym_coefficient(s, offset, index) == stride)
            return true;
        if (!sym_is_constant(stride) && !sym_is(step, 0) && sym_divide_exactly(s, step, stride))
            return true;
    }
    return steps_exactly_by(s, offset, stride);
}
