// Whether a count is as large as the data. One that depends on unknown sizes is tried with sample
// values for them. That tells `n` and `end - begin`, which grow with the data, from a remainder such
// as `n - n / 4 * 4`, and it honours whatever checks the sizes have passed.
#include "analysis/device/kernel.h"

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
static bool is_counted_input(const Kernel *kernel, const Atom *variable)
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

static bool is_in_arguments(const KernelRun *run, const Atom *atom)
{
    vec_each (argument, &run->arguments)
        if (is_made_from(argument->value.sym, atom))
            return true;
    return false;
}

static bool may_be_size(const Sample *sample, const Atom *atom)
{
    const KernelRun *run = sample->kernel->run;
    if (atom->kind == ATOM_LOOP)
        return is_counted_input(sample->kernel, atom);
    // A count in device memory may well be a small setting. It is taken for the size of the data only
    // in a kernel that has nothing else to go by.
    if (atom->kind == ATOM_LOAD)
        return !atom->varies && (!sample->asks_for_data || !run->reads);
    // Without a launch or an instance, any other unknown may be a template's constant or the grid's size.
    if (!run->is_launched && sample->asks_for_data && atom->kind != ATOM_ADDRESS)
        return is_parameter(run->kernel, atom);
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
    if (is_counted_input(end->kernel, atom) || end->expansions++ >= MOST_EXPANSIONS)
        return atom->sym;
    const Loop *loop = atom->entity;
    const Sym *step = end->is_last && loop->trips ? loop_step(s, atom) : NULL;
    const Sym *value = atom->a;
    if (step)
        value = sym_add(s, value,
                        sym_multiply(s, step, sym_offset(s, loop->trips, -1 - (int64_t)loop->first_trips)));
    return sym_rewrite(s, value, loop_end_value, context);
}

// The largest value that the host's checks, such as `n <= 12`, let the size have.
static int64_t ceiling_of(const Kernel *kernel, const Atom *size)
{
    int64_t ceiling = size->range.high;
    for (const Guard *guard = kernel->guards; guard; guard = guard->outer) {
        const Atom *test = sym_atom_of_kind(guard->condition, ATOM_POSITIVE);
        const Sym *bound = test && test->a->count == 1 ? sym_add(kernel->symbols, test->a, size->sym) : NULL;
        if (sym_is_constant(bound) && bound->constant <= ceiling)
            ceiling = bound->constant - 1;
    }
    return ceiling;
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
        int64_t ceiling = ceiling_of(sample->kernel, atom);
        return sym_constant(s, value > ceiling ? ceiling : value);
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
        if (!sym_is_constant(size) && sampled(sample, size)->range.low >= MOST_THREADS)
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

// A block's size is bounded, whatever the program computes it from.
static bool is_block_size(const Kernel *kernel, const Sym *count)
{
    vec_each (event, &kernel->trace->events)
        if (event->kind == EVENT_LAUNCH && event->launch->block_size[0] == count)
            return true;
    return false;
}

// A count that depends on an outer loop is taken at both ends of that loop.
bool may_reach(const Kernel *kernel, const Sym *count, int64_t least, const Guard *guards)
{
    if (sym_is_constant(count))
        return count->constant >= least;
    if (least >= MOST_THREADS && is_block_size(kernel, count))
        return false;
    const Sym *first =
        sym_rewrite(kernel->symbols, count, loop_end_value, &(LoopEnd){kernel, .is_last = false});
    const Sym *last =
        sym_rewrite(kernel->symbols, count, loop_end_value, &(LoopEnd){kernel, .is_last = true});
    return some_sample_reaches(kernel, first, least, guards) ||
           (last != first && some_sample_reaches(kernel, last, least, guards));
}
