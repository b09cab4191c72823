#include "rules/common/kernels.h"

static SearchStep find_old_value(const Atom *atom, void *context)
{
    return atom->kind == ATOM_LOAD && atom->a == ((const Step *)context)->address ? SEARCH_FOUND
                                                                                  : SEARCH_OPERANDS;
}

// Setting a flag many times over costs nothing, and counting with an atomic is each thread's own work.
static bool is_repeatable_work(const Step *step)
{
    if (!step_writes(step) || !step_is_global(step))
        return false;
    Step copy = *step;
    return sym_varies(step->address) ||
           (step->kind == STEP_STORE && search_atoms(step->stored, find_old_value, &copy));
}

static unsigned unused_axes(const Kernel *kernel)
{
    const KernelRun *run = kernel->run;
    if (!run->is_launched || run->launches || run->has_goto || (run->reads & VARIES_UNKNOWN))
        return 0;
    unsigned unused = populated_axes(kernel, ~(run->reads | run->mentions));
    bool works = false;
    for (size_t i = 0; unused && i < run->steps.count; i++) {
        const Step *step = &run->steps.items[i];
        // Through volatile memory, threads may be waiting for each other or for the host.
        if (step->is_volatile && step_is_global(step))
            return 0;
        works = works || is_repeatable_work(step);
    }
    return works ? unused : 0;
}

bool has_unused_dimension(const Check *check, const Event *event)
{
    Kernel kernel = kernel_of(check, event);
    return unused_axes(&kernel);
}

static void check_kernel(Check *check, const Event *event)
{
    Kernel kernel = kernel_of(check, event);
    unsigned unused = unused_axes(&kernel);
    if (!unused || has_earlier_fault(check, event, FAULT_UNUSED_DIMENSION))
        return;
    int axis = __builtin_ctz(unused);
    const char *noun = axis < 3 ? "threads" : "blocks";
    const char *name = callee_name(kernel.run->kernel);
    Finding *finding = report(
        check, kernel.launch,
        "kernel '%s' is launched with %s along %c but never reads %s, so they repeat each other's work", name,
        count_text(check, axis_size(kernel.run, axis), noun, text_format(check->scratch, "several %s", noun)),
        'x' + axis % 3, axis_name(axis));
    const Node definition = {.span = kernel.run->kernel.function->span};
    add_note(check, finding, (Site){kernel.run->kernel.unit, &definition}, "'%s' is defined here", name);
    set_help(check, finding, "use %s to divide the work, or make the %s's %c size 1", axis_name(axis),
             axis < 3 ? "block" : "grid", 'x' + axis % 3);
}

const Rule kernel_unused_dimension = {
    .name = "kernel-unused-dimension",
    .severity = SEVERITY_WARNING,
    .summary = "a launch has several blocks or threads along a dimension that the kernel never reads",
    .explanation =
        "Threads that differ only in an index that the kernel never reads do exactly the same work. Typical "
        "causes are a kernel that indexes by `threadIdx.x` alone in a grid of many blocks, and a `dim3` left "
        "over from another launch. At best the time is wasted. Often part of the data is never reached, and an "
        "update in place is applied several times.\n\n"
        "Use the index to divide the work, or launch with a size of 1 along that dimension.\n\n"
        "The rule stays quiet when the kernel may tell its threads apart in another way (the result of an "
        "atomic, a warp operation, inline PTX, a library, code that is not visible), when it reads the index on a "
        "path that other launches take, when it only sets flags or "
        "counts, and when nothing is known about the `dim3`.",
    .events = ON(EVENT_KERNEL),
    .check = check_kernel,
};
