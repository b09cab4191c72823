#include "analysis/loop.h"

static bool mentions(const Loop *loop, const Sym *sym, int *budget)
{
    sym_each_atom (atom, sym) {
        if (!(atom->varies & VARIES_LOOP))
            continue;
        if (--*budget < 0 || (atom->kind == ATOM_LOOP && atom->entity == loop) ||
            mentions(loop, atom->a, budget))
            return true;
        if (atom->kind != ATOM_LOOP && (mentions(loop, atom->b, budget) || mentions(loop, atom->c, budget)))
            return true;
    }
    return false;
}

bool loop_affects(const Loop *loop, const Sym *sym)
{
    return mentions(loop, sym, &(int){400});
}

bool loop_contains(const Loop *outer, const Loop *inner)
{
    while (inner && inner != outer)
        inner = inner->outer;
    return inner;
}

const Sym *loop_step(Symbols *s, const Atom *variable)
{
    const Sym *step = variable->b ? sym_subtract(s, variable->b, variable->sym) : NULL;
    return step && !loop_affects(variable->entity, step) ? step : NULL;
}

const Sym *loop_stride(Symbols *s, const Loop *loop, const Sym *sym)
{
    const Sym *stride = sym_constant(s, 0);
    vec_each (variable, &loop->variables) {
        const Sym *weight = sym_coefficient(s, sym, *variable);
        if (sym_is(weight, 0))
            continue;
        const Sym *step = loop_step(s, *variable);
        if (!step || loop_affects(loop, weight))
            return NULL;
        stride = sym_add(s, stride, sym_multiply(s, weight, step));
        sym = sym_subtract(s, sym, sym_multiply(s, weight, (*variable)->sym));
    }
    return loop_affects(loop, sym) ? NULL : stride;
}

static bool count_by(Symbols *s, Loop *loop, const Sym *condition)
{
    const Atom *test = sym_atom(condition);
    if (test && test->kind == ATOM_AND) {
        loop->leaves_early = true;
        return count_by(s, loop, test->a) || count_by(s, loop, test->b);
    }
    if (!test || (test->kind != ATOM_POSITIVE && test->kind != ATOM_NONZERO))
        return false;
    const Sym *stride = loop_stride(s, loop, test->a);
    if (!stride || sym_is(stride, 0))
        return false;
    const Sym *gap = test->a;
    vec_each (variable, &loop->variables) {
        if (!sym_is(sym_coefficient(s, gap, *variable), 0)) {
            loop->counter = *variable;
            gap = sym_substitute(s, gap, *variable, (*variable)->a);
        }
    }
    if (test->kind == ATOM_NONZERO && stride->range.low > 0) {
        gap = sym_scale(s, gap, -1);
        stride = sym_scale(s, stride, -1);
    }
    if (stride->range.low <= 0)
        loop->trips =
            sym_offset(s, sym_divide_up(s, gap, sym_scale(s, stride, -1)), (int64_t)loop->first_trips);
    return true;
}

void loop_count_trips(Symbols *s, Loop *loop)
{
    count_by(s, loop, loop->condition);
}

void loop_count_trips_by_exit(Symbols *s, Loop *loop, const Guard *guards)
{
    for (; guards && guards != loop->guards && !loop->trips; guards = guards->outer)
        if (guards->kind == GUARD_AFTER_JUMP || guards->kind == GUARD_AFTER_RETURN)
            count_by(s, loop, guards->condition);
}
