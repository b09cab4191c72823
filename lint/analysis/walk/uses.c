// The stretches of memory that a kernel reads and writes, from the addresses of its accesses.
#include "analysis/walk/walker.h"

#include "analysis/device/kernel.h"

enum {
    MOST_USES = 256, // each is compared with those of all the work that runs beside it
};

static const Atom *counted_atom(const Sym *sym)
{
    const Atom *variable = sym_find(sym, ATOM_LOOP);
    return variable ? variable : sym_find(sym, ATOM_INDEX);
}

// With `p[i]` under `i < n`, adding the room that the guard leaves, n - i - 1 elements, gives an
// offset that no longer varies: the last one. Each guard settles one index.
static const Sym *last_by_guards(Symbols *s, const Step *step, const Sym *offset)
{
    for (const Guard *guard = step->guards; guard; guard = guard->outer) {
        const Atom *bound = sym_atom_of_kind(guard->condition, ATOM_POSITIVE);
        const Atom *index = bound ? counted_atom(bound->a) : NULL;
        const Sym *use = index ? sym_scale(s, sym_coefficient(s, bound->a, index), -1) : NULL;
        const Sym *stride =
            use && use->range.high > 0 ? sym_divide_exactly(s, sym_coefficient(s, offset, index), use) : NULL;
        if (stride)
            offset = sym_add(s, offset, sym_multiply(s, stride, sym_offset(s, bound->a, -1)));
    }
    return offset;
}

static const Sym *last_by_geometry(Symbols *s, const Sym *offset)
{
    // In a tangled offset a substitution may run out of budget, and leave the index in.
    for (int axis = 0; axis < AXES && sym_find(offset, ATOM_INDEX); axis++) {
        const Atom *index = sym_find(offset, ATOM_INDEX);
        if (sym_coefficient(s, offset, index)->range.high < 0)
            return NULL;
        offset = sym_substitute(s, offset, index, sym_offset(s, index->a, -1));
    }
    return sym_varies(offset) ? NULL : offset;
}

// A grid of (n + b - 1) / b blocks of b has at least n threads.
static bool is_at_least(Symbols *s, const Sym *larger, const Sym *smaller)
{
    const Sym *gap = sym_subtract(s, larger, smaller);
    for (int axis = 0; axis < 3; axis++) {
        const Atom *blocks = sym_find(gap, ATOM_DIVIDE);
        const Sym *weight = blocks ? sym_coefficient(s, gap, blocks) : NULL;
        const Sym *per_thread = blocks ? sym_divide_exactly(s, weight, blocks->b) : NULL;
        if (!per_thread || per_thread->range.high < 0)
            break;
        const Sym *fewest = sym_offset(s, sym_subtract(s, blocks->a, blocks->b), 1);
        gap = sym_add(s, sym_subtract(s, gap, sym_multiply(s, weight, blocks->sym)),
                      sym_multiply(s, per_thread, fewest));
    }
    return gap->range.low >= 0;
}

// The guards may allow more than the launch reaches, as when each stream takes a chunk.
static const Sym *last_offset(Symbols *s, const Step *step, const Sym *offset)
{
    const Sym *allowed = last_by_guards(s, step, offset);
    const Sym *reached = last_by_geometry(s, offset);
    if (sym_varies(guards_condition(s, step->guards, NULL)) & sym_varies(allowed))
        return NULL;
    allowed = last_by_geometry(s, allowed);
    if (!allowed || !reached || is_at_least(s, reached, allowed))
        return allowed;
    return is_at_least(s, allowed, reached) ? reached : NULL;
}

static const Sym *drop_lookups(Symbols *s, const Atom *atom, void *context)
{
    (void)context;
    return atom->varies || atom->kind == ATOM_LOAD ? sym_constant(s, 0) : atom->sym;
}

// Under `if (i >= first)` or `if (i == last)`, thread 0's address says nothing.
static bool skips_first_threads(Symbols *s, const Step *step)
{
    enum {
        HALO = 4,
    };
    for (const Guard *guard = step->guards; guard; guard = guard->outer) {
        const Atom *test = sym_atom(guard->condition);
        const Atom *index =
            test && test->a && test->kind != ATOM_NONZERO ? sym_find(test->a, ATOM_INDEX) : NULL;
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
    Use use = {pointer.object,
               sym_at_start(s, pointer.offset),
               .writes = step->kind != STEP_LOAD,
               .reads = step->kind != STEP_STORE,
               .is_atomic = step->kind == STEP_ATOMIC,
               .step = step};
    if (pointer.in_field)
        use.field = sym_at_start(s, step->address);
    if (sym_varies(pointer.offset) && skips_first_threads(s, step)) {
        use.start = NULL;
        return use;
    }
    use.spreads_from_zero =
        sym_varies(pointer.offset) && sym_is(sym_rewrite(s, use.start, drop_lookups, NULL), 0);
    if (sym_varies(use.start) || sym_find(use.start, ATOM_LOAD))
        use.start = NULL;
    const Sym *last =
        use.start && step->size && !pointer.in_field ? last_offset(s, step, pointer.offset) : NULL;
    use.size = last ? sym_offset(s, sym_subtract(s, last, use.start), step->size) : NULL;
    return use;
}

// Returns false if there is no room for it.
static bool add_use(Walker *w, Uses *uses, Use use)
{
    vec_each (known, uses) {
        if (known->object == use.object && known->start == use.start && known->size == use.size &&
            known->field == use.field) {
            known->writes |= use.writes;
            known->reads |= use.reads;
            known->is_atomic &= use.is_atomic;
            if (known->step &&
                (known->step->address != use.step->address || known->step->guards != use.step->guards))
                known->step = NULL;
            return true;
        }
    }
    if (uses->count == MOST_USES)
        return false;
    vec_push(w->arena, uses, use);
    return true;
}

void collect_uses(Walker *w, KernelRun *run)
{
    vec_each (step, &run->steps) {
        const Object *object = step_is_access(step) ? object_of(step->address) : NULL;
        if (!object || object->kind == OBJECT_SHARED || step->is_volatile ||
            add_use(w, &run->uses, use_of(w->symbols, step)))
            continue;
        if (run->is_launched)
            give_up(
                w->trace, step->place, SUBJECT_HOST_ORDER,
                "the kernel uses more than %d stretches of memory, and the later ones are not compared with other work",
                MOST_USES);
        return;
    }
}
