// Whether a loop is as long as the data. A count that depends on unknown sizes is tried with sample
// values for them. That tells `n` and `end - begin`, which grow with the data, from a remainder such
// as `n - n / 4 * 4`, and it honours whatever checks the sizes have passed.
#include "rules/common/kernels.h"

enum {
    MOST_SIZES = 6,
    MOST_CHOICES = 32,
    MOST_EXPANSIONS = 24,
    SMALL_SIZE = 2,
};

typedef struct {
    const Kernel *kernel;
    const Atom *sizes[MOST_SIZES];
    size_t count;
    size_t grown; // which of the sizes is large; `count` for all
    int64_t large;
    size_t choices;
    bool asks_for_data; // as opposed to whether a count may be more than one
} Sample;

typedef struct {
    const Kernel *kernel;
    bool is_last;
    int expansions; // loops feed each other's variables, so following them all takes exponential time
} LoopEnd;

// Whether it is what an earlier host loop of unknown length has counted, such as the lines of a file.
// A loop that halves or doubles counts only bits.
static bool is_tally(const Kernel *kernel, const Atom *variable)
{
    const Loop *loop = variable->entity;
    if (loop->trips || is_in_kernel(loop->place) || loop_contains(loop, kernel->loop))
        return false;
    vec_each (other, &loop->variables) {
        const Sym *next = (*other)->b;
        if (next && (sym_atom_of_kind(next, ATOM_DIVIDE) ||
                     sym_coefficient(kernel->symbols, next, *other)->range.low > 1))
            return false;
    }
    return true;
}

static bool is_unknown(const Atom *atom)
{
    return atom->kind == ATOM_OPAQUE || atom->kind == ATOM_PART || atom->kind == ATOM_LOAD ||
           atom->kind == ATOM_ADDRESS || atom->kind == ATOM_PITCH || atom->kind == ATOM_LOOP;
}

static bool is_parameter(const KernelRun *run, const Atom *atom)
{
    const Function *function = run->kernel.function;
    const Unit *unit = run->kernel.unit;
    for (size_t i = 0; atom->name && i < function->parameter_count; i++) {
        const char *name = unit_string(unit, unit->variables.items[unit_parameter(unit, function, i)].name);
        if (text_starts_with(atom->name, name) && strchr(".", atom->name[strlen(name)]))
            return true;
    }
    return false;
}

static bool is_in_arguments(const KernelRun *run, const Atom *atom)
{
    vec_each (argument, &run->arguments)
        if (depends_on_atom(argument->value.sym, atom))
            return true;
    return false;
}

static bool may_be_size(const Sample *sample, const Atom *atom)
{
    const KernelRun *run = sample->kernel->run;
    if (atom->kind == ATOM_LOOP)
        return is_tally(sample->kernel, atom);
    // A count in device memory may well be a small setting. It is taken for the size of the data only
    // in a kernel that has nothing else to go by.
    if (atom->kind == ATOM_LOAD)
        return !atom->varies && (!sample->asks_for_data || !run->reads);
    // Without a launch or an instance, any other unknown may be a template's constant or the grid's size.
    if (!run->is_launched && sample->asks_for_data && atom->kind != ATOM_ADDRESS)
        return is_parameter(run, atom);
    if ((run->kernel.function->flags & FUNCTION_TEMPLATE) && sample->asks_for_data)
        return is_in_arguments(run, atom);
    return !(atom->varies & VARIES_GRID);
}

static SearchStep collect_size(const Atom *atom, void *context)
{
    Sample *sample = context;
    if (atom->kind == ATOM_SELECT) {
        // Either side may be chosen, whatever the condition depends on.
        if (sample->choices++ < MOST_CHOICES) {
            search_atoms(atom->b, collect_size, sample);
            search_atoms(atom->c, collect_size, sample);
        }
        return SEARCH_SKIP;
    }
    if (!is_unknown(atom))
        return SEARCH_OPERANDS;
    for (size_t i = 0; i < sample->count; i++)
        if (sample->sizes[i] == atom)
            return SEARCH_SKIP;
    if (sample->count < MOST_SIZES && may_be_size(sample, atom))
        sample->sizes[sample->count++] = atom;
    return SEARCH_SKIP;
}

static const Sym *loop_end_value(Symbols *s, const Atom *atom, void *context)
{
    if (atom->kind == ATOM_INDEX)
        return sym_constant(s, 0);
    if (atom->kind != ATOM_LOOP)
        return atom->varies ? NULL : atom->sym;
    LoopEnd *end = context;
    if (is_tally(end->kernel, atom) || end->expansions++ >= MOST_EXPANSIONS)
        return atom->sym;
    const Loop *loop = atom->entity;
    const Sym *step = end->is_last && loop->trips ? loop_step(s, atom) : NULL;
    const Sym *value = atom->a;
    if (step)
        value = sym_add(s, value,
                        sym_multiply(s, step, sym_offset(s, loop->trips, -1 - (int64_t)loop->first_trips)));
    return sym_rewrite(s, value, loop_end_value, context);
}

static const Sym *sampled_value(Symbols *s, const Atom *atom, void *context)
{
    const Sample *sample = context;
    for (size_t i = 0; i < sample->count; i++) {
        if (sample->sizes[i] != atom)
            continue;
        // What is known to be bounded, as the number of multiprocessors is, does not grow with the data.
        bool grows = (sample->grown == i || sample->grown == sample->count) && atom->range.high > DATA_SIZED;
        int64_t value = grows ? sample->large : SMALL_SIZE;
        value = value < atom->range.low ? atom->range.low : value;
        return sym_constant(s, value > atom->range.high ? atom->range.high : value);
    }
    return is_unknown(atom) ? atom->sym : NULL;
}

static const Sym *sampled(Sample *sample, const Sym *sym)
{
    return sym_rewrite(sample->kernel->symbols, sym, sampled_value, sample);
}

static bool passes(Sample *sample, const Guard *guards)
{
    for (; guards; guards = guards->outer)
        if (sym_is(sampled(sample, guards->condition), 0))
            return false;
    return true;
}

static bool is_possible(Sample *sample, const Guard *guards)
{
    for (int axis = 0; axis < 3; axis++) {
        const Sym *size = sample->kernel->run->block[axis];
        if (!sym_is_constant(size) && sampled(sample, size)->range.low >= LARGEST_BLOCK)
            return false;
    }
    return passes(sample, guards) && passes(sample, sample->kernel->guards);
}

static bool is_at_least(const Sym *count, int64_t least)
{
    bool is_choice = sym_find(count, ATOM_SELECT) && count->range.high < INT32_MAX;
    return (is_choice ? count->range.high : count->range.low) >= least;
}

static bool some_sample_reaches(const Kernel *kernel, const Sym *count, int64_t least, const Guard *guards)
{
    static const int64_t large[] = {1 << 20, DATA_SIZED, 64, 32, 16};
    Sample sample = {.kernel = kernel, .asks_for_data = least >= DATA_SIZED};
    search_atoms(count, collect_size, &sample);
    if (!sample.count)
        return is_at_least(count, least);
    for (size_t i = 0; i < COUNT_OF(large); i++) {
        sample.large = large[i];
        for (sample.grown = sample.count == 1; sample.grown <= sample.count; sample.grown++)
            if (is_at_least(sampled(&sample, count), least) && is_possible(&sample, guards))
                return true;
    }
    return false;
}

// A count that depends on an outer loop is taken at both ends of that loop.
bool may_reach(const Kernel *kernel, const Sym *count, int64_t least, const Guard *guards)
{
    if (sym_is_constant(count))
        return count->constant >= least;
    const Sym *first =
        sym_rewrite(kernel->symbols, count, loop_end_value, &(LoopEnd){kernel, .is_last = false});
    const Sym *last =
        sym_rewrite(kernel->symbols, count, loop_end_value, &(LoopEnd){kernel, .is_last = true});
    return some_sample_reaches(kernel, first, least, guards) ||
           (last != first && some_sample_reaches(kernel, last, least, guards));
}

static SearchStep find_load(const Atom *atom, void *context)
{
    (void)context;
    if (atom->kind == ATOM_LOAD || atom->kind == ATOM_LOOP)
        return atom->kind == ATOM_LOAD && (atom->varies & VARIES_LOOP) ? SEARCH_FOUND : SEARCH_SKIP;
    return SEARCH_OPERANDS;
}

static SearchStep find_cursor(const Atom *atom, void *context)
{
    const Loop *loop = *(const Loop **)context;
    bool wraps = atom->kind == ATOM_REMAINDER && atom->range.high < DATA_SIZED - 1;
    if (!(atom->varies & VARIES_LOOP) || wraps)
        return SEARCH_SKIP;
    if (atom->kind != ATOM_LOOP)
        return SEARCH_OPERANDS;
    if (atom->entity == loop)
        return atom->b && atom->b != atom->sym && !search_atoms(atom->b, find_load, NULL) ? SEARCH_FOUND
                                                                                          : SEARCH_SKIP;
    return search_atoms(atom->a, find_cursor, context) ? SEARCH_FOUND : SEARCH_SKIP;
}

bool step_advances(const Step *step, const Loop *loop)
{
    return step->kind <= STEP_ATOMIC && !step->is_volatile &&
           search_atoms(step->address, find_cursor, (void *)&loop);
}

static bool has_few_elements(const Step *step)
{
    const Object *object = object_of(step->address);
    return object && sym_is_constant(object->size) && object->size->constant < DATA_SIZED * step->size;
}

static bool walks_data(const Kernel *kernel, Body body)
{
    if (!body.loop->trips || (sym_is(sym_at_start(kernel->symbols, body.loop->trips), 1) &&
                              !(sym_varies(body.loop->trips) & VARIES_LOOP)))
        return false;
    // A buffer of a few elements bounds a loop whose own bound is not known.
    vec_each (step, &body)
        if (step_advances(step, body.loop) && (sym_is_constant(body.loop->trips) || !has_few_elements(step)))
            return true;
    return false;
}

static const Sym *trips_within(const Kernel *kernel, Body body, const Sym *outer_trips)
{
    bool walks = walks_data(kernel, body);
    const Sym *trips = walks ? sym_multiply(kernel->symbols, outer_trips, body.loop->trips) : outer_trips;
    vec_each (step, &body) {
        const Sym *all = step->kind == STEP_LOOP_BEGIN && step->loop->outer == body.loop
                             ? trips_within(kernel, body_at(kernel, step), trips)
                             : NULL;
        if (all)
            return all;
    }
    return walks && may_reach(kernel, trips, DATA_SIZED, body.loop->guards) ? trips : NULL;
}

const Sym *data_trips(const Kernel *kernel, Body body)
{
    return walks_data(kernel, body) ? trips_within(kernel, body, sym_constant(kernel->symbols, 1)) : NULL;
}
