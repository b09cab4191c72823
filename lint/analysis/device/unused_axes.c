#include "analysis/device/unused_axes.h"

static SearchStep find_old_value(const Atom *atom, void *context)
{
    return atom->kind == ATOM_LOAD && atom->a == ((const Step *)context)->address ? SEARCH_FOUND
                                                                                  : SEARCH_OPERANDS;
}

static SearchStep find_element(const Atom *atom, void *context)
{
    (void)context;
    bool is_data =
        atom->kind == ATOM_LOAD && (atom->varies || step_is_shared(&(Step){STEP_LOAD, .address = atom->a}));
    return is_data ? SEARCH_FOUND : SEARCH_OPERANDS;
}

// A result for each thread was meant, going by the size of the buffer.
static bool leaves_buffer_unfilled(const Kernel *kernel, const Step *step)
{
    const Sym *threads = thread_count(kernel, VARIES_THREAD | VARIES_BLOCK);
    return step->kind == STEP_STORE && depends_on_kind(step->stored, ATOM_LOAD) &&
           object_of(step->address)->size == sym_scale(kernel->symbols, threads, step->size);
}

// Setting a flag many times over costs nothing, and counting is each thread's own work.
static bool is_repeatable_work(const Kernel *kernel, const Step *step)
{
    if (!step_writes(step) || !step_is_global(step))
        return false;
    const Atom *old = step->stored ? sym_find(step->stored, ATOM_LOAD) : NULL;
    bool counts = !kernel->run->mentions && old && old->a == step->address &&
                  sym_is(sym_subtract(kernel->symbols, step->stored, old->sym), 1);
    Step copy = *step;
    return sym_varies(step->address) || search_atoms(step->stored, find_element, NULL) ||
           leaves_buffer_unfilled(kernel, step) ||
           (step->kind == STEP_STORE && !counts && search_atoms(step->stored, find_old_value, &copy));
}

// An index may be read into a variable that nothing uses.
static unsigned axes_in_use(const KernelRun *run)
{
    unsigned idle = run->reads & ~run->mentions;
    vec_each (step, &run->steps) {
        unsigned varies = sym_varies(step->address) | sym_varies(step->stored);
        for (const Guard *guard = step->guards; idle && guard; guard = guard->outer)
            varies |= sym_varies(guard->condition);
        bool is_collective = step->kind == STEP_WARP_BARRIER || step->kind == STEP_OPAQUE;
        idle = is_collective || (varies & VARIES_UNKNOWN) ? 0 : idle & ~varies;
    }
    return (run->print.site.node ? run->reads : run->reads & ~idle) | run->mentions;
}

unsigned unused_axes(const Kernel *kernel)
{
    const KernelRun *run = kernel->run;
    if (!run->is_launched || run->launches || (run->reads & VARIES_UNKNOWN) || !follows_all_paths(kernel))
        return 0;
    unsigned unused = populated_axes(kernel, ~axes_in_use(run));
    bool works = false;
    for (size_t i = 0; unused && i < run->steps.count; i++) {
        const Step *step = &run->steps.items[i];
        // Through volatile memory, threads may be waiting for each other or for the host.
        if (step->is_volatile && step_is_global(step))
            return 0;
        works = works || is_repeatable_work(kernel, step);
    }
    return works ? unused : 0;
}
