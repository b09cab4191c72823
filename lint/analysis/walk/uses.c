// The stretches of memory that a kernel reads and writes, from the addresses of its accesses.
#include "analysis/walk/walker.h"

enum {
    MOST_USES = 48,
};

// With `p[i]` under `i < n`, offset + size * (n - i) no longer varies: that is where the use ends.
static const Sym *end_by_guard(Symbols *s, const Step *step, const Sym *offset)
{
    for (const Guard *guard = step->guards; guard; guard = guard->outer) {
        const Atom *bound = sym_atom_of_kind(guard->condition, ATOM_POSITIVE);
        const Sym *end = bound ? sym_add(s, offset, sym_scale(s, bound->a, step->size)) : NULL;
        if (end && !sym_varies(end))
            return end;
    }
    return NULL;
}

// Under `if (i >= first)` or `if (i == last)`, thread 0's address says nothing.
static bool skips_first_threads(Symbols *s, const Step *step)
{
    enum {
        HALO = 4,
    };
    for (const Guard *guard = step->guards; guard; guard = guard->outer) {
        const Atom *test = sym_atom(guard->condition);
        const Atom *index = test && test->a && test->kind != ATOM_NONZERO ? sym_find(test->a, ATOM_INDEX) : NULL;
        if (!index || (test->kind == ATOM_POSITIVE && sym_coefficient(s, test->a, index)->range.high < 0))
            continue;
        const Sym *first = sym_at_start(s, test->a);
        if (!sym_is_constant(first) || first->constant < -HALO)
            return true;
    }
    return false;
}

static Use use_of(Symbols *s, const Step *step)
{
    Pointer pointer = pointer_of(s, step->address);
    Use use = {pointer.object, sym_at_start(s, pointer.offset), .writes = step->kind != STEP_LOAD, .reads = step->kind != STEP_STORE, .is_atomic = step->kind == STEP_ATOMIC, .is_spread = sym_varies(pointer.offset)};
    if (sym_varies(use.start) || sym_find(use.start, ATOM_LOAD) || (sym_varies(pointer.offset) && skips_first_threads(s, step)))
        use.start = NULL;
    if (pointer.in_field)
        use.field = sym_at_start(s, step->address);
    if (!use.start || !step->size || pointer.in_field)
        return use;
    const Sym *end = sym_varies(pointer.offset) ? end_by_guard(s, step, pointer.offset)
                                                : sym_offset(s, pointer.offset, step->size);
    bool is_guarded = step->guards || (sym_varies(pointer.offset) & VARIES_LOOP);
    if (!end && !is_guarded && pointer.offset->range.high < INT32_MAX * step->size)
        end = sym_constant(s, pointer.offset->range.high + step->size);
    use.size = end ? sym_subtract(s, end, use.start) : NULL;
    return use;
}

static void add_use(Walker *w, Uses *uses, Use use)
{
    vec_each (known, uses) {
        if (known->object == use.object && known->start == use.start && known->size == use.size &&
            known->field == use.field) {
            known->writes |= use.writes;
            known->reads |= use.reads;
            known->is_atomic &= use.is_atomic;
            return;
        }
    }
    if (uses->count < MOST_USES)
        vec_push(w->arena, uses, use);
}

void collect_uses(Walker *w, KernelRun *run)
{
    vec_each (step, &run->steps) {
        const Object *object = step->kind <= STEP_ATOMIC ? object_of(step->address) : NULL;
        if (object && object->kind != OBJECT_SHARED && !step->is_volatile)
            add_use(w, &run->uses, use_of(w->symbols, step));
    }
}
