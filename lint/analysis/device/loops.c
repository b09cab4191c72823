// Whether a loop walks through the data, and how far.
#include "analysis/device/kernel.h"

enum {
    LONG_PASS = 64, // trips that are more than a few values
};

static SearchStep find_load(const Atom *atom, void *context)
{
    (void)context;
    if (atom->kind == ATOM_LOAD || atom->kind == ATOM_LOOP)
        return atom->kind == ATOM_LOAD && (atom->varies & VARIES_LOOP) ? SEARCH_FOUND : SEARCH_SKIP;
    return SEARCH_OPERANDS;
}

// The data may say how far a variable goes on, as in a merge or over records of differing length.
static bool advances_by_data(Symbols *s, const Atom *variable)
{
    const Sym *addend = addend_of(s, variable);
    return addend && addend->range.high > 0 && !follows_loop(addend, variable->entity);
}

// How far the condition lets such a variable go, or NULL.
static const Sym *span_by(Symbols *s, const Loop *loop, const Sym *condition)
{
    const Atom *test = sym_atom(condition);
    if (test && test->kind == ATOM_AND) {
        const Sym *first = span_by(s, loop, test->a);
        return first ? first : span_by(s, loop, test->b);
    }
    if (!test || test->kind != ATOM_POSITIVE)
        return NULL;
    vec_each (variable, &loop->variables) {
        const Sym *end = sym_add(s, test->a, (*variable)->sym);
        if (!loop_affects(loop, end) && !loop_step(s, *variable) && advances_by_data(s, *variable))
            return sym_subtract(s, end, (*variable)->a);
    }
    return NULL;
}

const Sym *most_trips(Symbols *s, const Loop *loop)
{
    return loop->trips ? loop->trips : span_by(s, loop, loop->condition);
}

typedef struct {
    Symbols *symbols;
    const Loop *loop;
} Cursor;

static bool changes_each_trip(Symbols *s, const Atom *variable)
{
    const Loop *loop = variable->entity;
    if (!variable->b || variable->b == variable->sym)
        return false;
    return !search_atoms(variable->b, find_load, NULL) || (!loop->trips && advances_by_data(s, variable));
}

static SearchStep find_cursor(const Atom *atom, void *context)
{
    const Cursor *cursor = context;
    bool wraps = atom->kind == ATOM_REMAINDER && atom->range.high < DATA_SIZED - 1;
    if (!(atom->varies & VARIES_LOOP) || wraps)
        return SEARCH_SKIP;
    if (atom->kind != ATOM_LOOP)
        return SEARCH_OPERANDS;
    if (atom->entity == cursor->loop)
        return changes_each_trip(cursor->symbols, atom) ? SEARCH_FOUND : SEARCH_SKIP;
    return search_atoms(atom->a, find_cursor, context) ? SEARCH_FOUND : SEARCH_SKIP;
}

bool step_advances(Symbols *s, const Step *step, const Loop *loop)
{
    return step_is_access(step) && !step->is_volatile &&
           search_atoms(step->address, find_cursor, &(Cursor){s, loop});
}

bool fills(const Kernel *kernel, Body body, bool (*is_in_memory)(const Step *))
{
    vec_each (step, &body)
        if (step_writes(step) && is_in_memory(step) && step_advances(kernel->symbols, step, body.loop))
            return true;
    return false;
}

static bool has_few_elements(const Step *step)
{
    const Object *object = object_of(step->address);
    return object && sym_is_constant(object->size) && object->size->constant < DATA_SIZED * step->size;
}

// The trips of a loop that steps through memory, else NULL.
static const Sym *walking_trips(const Kernel *kernel, Body body)
{
    Symbols *s = kernel->symbols;
    const Sym *trips = most_trips(s, body.loop);
    if (!trips || (sym_is(sym_at_start(s, trips), 1) && !(sym_varies(trips) & VARIES_LOOP)))
        return NULL;
    // A buffer of a few elements bounds a loop whose own bound is not known, and a small table that is
    // only read again and again is no data.
    bool is_known = sym_is_constant(fills(kernel, body, step_is_global) ? sym_at_start(s, trips) : trips);
    vec_each (step, &body)
        if (step_advances(s, step, body.loop) && (is_known || !has_few_elements(step)))
            return trips;
    return NULL;
}

// `passes` are the trips of the outer loops that go over the same elements again, as a sort's do.
static const Sym *trips_within(const Kernel *kernel, Body body, const Sym *outer_trips, const Sym *passes)
{
    Symbols *s = kernel->symbols;
    const Sym *own = walking_trips(kernel, body);
    const Sym *trips = own ? sym_multiply(s, outer_trips, own) : outer_trips;
    if (!own && body.loop->trips)
        passes = sym_multiply(s, passes, body.loop->trips);
    vec_each (step, &body) {
        const Sym *all = step->kind == STEP_LOOP_BEGIN && step->loop->outer == body.loop
                             ? trips_within(kernel, body_at(kernel, step), trips, passes)
                             : NULL;
        if (all)
            return all;
    }
    if (!own)
        return NULL;
    if (sym_is_constant(passes) && fills(kernel, body, step_is_global) &&
        may_reach(kernel, trips, LONG_PASS, body.loop->guards))
        trips = sym_multiply(s, trips, passes);
    return may_reach(kernel, trips, DATA_SIZED, body.loop->guards) ? trips : NULL;
}

const Sym *data_trips(const Kernel *kernel, Body body)
{
    const Sym *one = sym_constant(kernel->symbols, 1);
    const Sym *trips = trips_within(kernel, body, one, one);
    if (!trips || walking_trips(kernel, body))
        return trips;
    // An inner loop that is long enough by itself is the one to show.
    vec_each (step, &body)
        if (step->kind == STEP_LOOP_BEGIN && step->loop->outer == body.loop &&
            trips_within(kernel, body_at(kernel, step), one, one))
            return NULL;
    return trips;
}

bool is_busy_loop(const Kernel *kernel, const Loop *loop)
{
    enum {
        MANY_TRIPS = 8,
    };
    const Sym *start = loop->counter ? loop->counter->a : NULL;
    if (start && sym_find(start, ATOM_INDEX))
        return false;
    return !loop->trips || sym_varies(loop->trips) ||
           may_reach(kernel, loop->trips, MANY_TRIPS, loop->guards);
}
