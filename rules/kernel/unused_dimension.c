#include "rules/rule.h"
#include "wording/kernel.h"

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

static unsigned unused_axes(const Kernel *kernel)
{
    const KernelRun *run = kernel->run;
    if (!run->is_launched || run->launches || run->has_goto || (run->reads & VARIES_UNKNOWN))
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

bool has_unused_dimension(const Check *check, const Event *event)
{
    Kernel kernel = kernel_of(check->trace, event);
    return unused_axes(&kernel);
}

static void check_kernel(Check *check, const Event *event)
{
    Kernel kernel = kernel_of(check->trace, event);
    unsigned unused = unused_axes(&kernel);
    if (!unused || has_earlier_fault(check, event, FAULT_UNUSED_DIMENSION))
        return;
    int axis = __builtin_ctz(unused);
    const char *noun = axis < 3 ? "threads" : "blocks";
    const char *name = callee_name(kernel.run->kernel);
    Finding *finding = report(
        check, kernel.launch,
        "kernel '%s' is launched with %s along %c but never %s %s, so they repeat each other's work", name,
        count_text(check, axis_size(kernel.run, axis), noun, text_format(check->scratch, "several %s", noun)),
        'x' + axis % 3, kernel.run->reads & 1U << axis ? "uses" : "reads", axis_name(axis));
    const Node definition = {.span = kernel.run->kernel.function->span};
    add_note(check, finding, (Site){kernel.run->kernel.unit, &definition}, "'%s' is defined here", name);
    set_help(check, finding, "use %s to divide the work, or make the %s's %c size 1", axis_name(axis),
             axis < 3 ? "block" : "grid", 'x' + axis % 3);
}

const Rule kernel_unused_dimension = {
    .name = "kernel-unused-dimension",
    .severity = SEVERITY_WARNING,
    .subject = SUBJECT_WORK_SHARING,
    .summary = "a launch has several blocks or threads along a dimension that the kernel never reads",
    .explanation =
        "Threads that differ only in an index that the kernel never reads do exactly the same work. "
        "Typical causes are a kernel that indexes by `threadIdx.x` alone in a grid of many blocks, and a "
        "`dim3` left over from another launch. At best the time is wasted. Often part of the data is "
        "never reached, and an update in place is applied several times.\n\n"
        "Use the index to divide the work, or launch with a size of 1 along that dimension.\n\n"
        "The rule stays quiet when the kernel may tell its threads apart in another way (the result of "
        "an atomic, a warp operation, inline PTX, a library, code that is not visible), when it reads "
        "the index on a path that other launches take, when it only sets flags or counts, and when the "
        "size comes from a `dim3`, a global or a member that nothing is known about.",
    .events = ON(EVENT_KERNEL),
    .check = check_kernel,
};
