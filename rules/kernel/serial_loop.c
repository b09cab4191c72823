#include "rules/rule.h"
#include "wording/kernel.h"

typedef struct {
    Body body;
    const Sym *trips;
    const Sym *threads; // how many run it, or NULL
    bool differs_by_block;
    bool has_own_values; // the threads store different values, to the same elements
} RepeatedLoop;

static unsigned place_differs_along(const Kernel *kernel, const Step *step, const Loop *loop)
{
    unsigned axes = differs_along(kernel, step->address);
    for (const Guard *guard = step->guards; guard && guard != loop->guards; guard = guard->outer)
        axes |= differs_along(kernel, guard->condition);
    return axes;
}

static unsigned step_differs_along(const Kernel *kernel, const Step *step, const Loop *loop)
{
    if (step->kind == STEP_OPAQUE || (step->kind == STEP_WARP_BARRIER && kernel->run->reads) ||
        step->is_volatile)
        return VARIES_THREAD | VARIES_BLOCK;
    unsigned axes = place_differs_along(kernel, step, loop) | differs_along(kernel, step->stored);
    if (step->kind == STEP_LOOP_BEGIN) {
        vec_each (variable, &step->loop->variables)
            axes |= differs_along(kernel, (*variable)->sym);
    }
    return axes;
}

static unsigned body_differs_along(const Kernel *kernel, Body body)
{
    unsigned axes = 0;
    for (size_t i = 0; i < body.count && !(axes & VARIES_THREAD); i++)
        axes |= step_differs_along(kernel, &body.items[i], body.loop);
    return axes;
}

// Whether what the loop reads adds up to something that the kernel writes.
static bool reduces(const Kernel *kernel, Body body)
{
    vec_each (variable, &body.loop->variables)
        if (!loop_step(kernel->symbols, *variable) && depends_on_kind((*variable)->b, ATOM_LOAD) &&
            result_of(kernel, *variable))
            return true;
    vec_each (step, &body)
        if (step_writes(step) && step_is_global(step) && depends_on_kind(step->stored, ATOM_LOAD))
            return true;
    return false;
}

// One thread of each block may well fill the block's shared memory, or work out a value for it.
static bool is_wasted(const Kernel *kernel, Body body, unsigned repeaters, unsigned differences)
{
    bool by_whole_blocks = repeaters & VARIES_THREAD;
    if (fills(kernel, body, step_is_global) || (by_whole_blocks && fills(kernel, body, step_is_shared)))
        return by_whole_blocks || !differences;
    return !differences && (by_whole_blocks || sym_is(thread_count(kernel, VARIES_THREAD), 1)) &&
           reduces(kernel, body);
}

// Threads that cooperate may all store one result, and threads that hold a lock take turns.
static bool threads_cooperate(const KernelRun *run)
{
    vec_each (step, &run->steps)
        if (step->kind == STEP_ATOMIC || step_may_synchronize(step) || step->is_volatile)
            return true;
    return false;
}

// Whether all that the loop stores goes to the same elements, whichever thread stores it.
static bool overwrites(const Kernel *kernel, Body body)
{
    vec_each (step, &body)
        if (step_writes(step) && step_is_global(step) && place_differs_along(kernel, step, body.loop))
            return false;
    return fills(kernel, body, step_is_global) && !threads_cooperate(kernel->run);
}

static RepeatedLoop find_repeated_loop(const Kernel *kernel)
{
    const KernelRun *run = kernel->run;
    if (run->launches || run->has_goto)
        return (RepeatedLoop){0};
    vec_each (step, &run->steps) {
        const Sym *length = step->kind == STEP_LOOP_BEGIN ? most_trips(kernel->symbols, step->loop) : NULL;
        if (!length || (sym_varies(length) & VARIES_THREAD))
            continue;
        Body body = body_at(kernel, step);
        unsigned differences = body_differs_along(kernel, body);
        bool has_own_values = (differences & VARIES_THREAD) && overwrites(kernel, body);
        differences = has_own_values ? 0 : differences;
        // A kernel that tells only its blocks apart may be meant for blocks of one thread.
        if ((differences & VARIES_THREAD) || (differences && !run->is_launched))
            continue;
        Admission admission = admission_of(kernel, body.loop->guards);
        unsigned repeaters = populated_axes(kernel, ~(admission.pinned | admission.obscure | differences));
        const Sym *trips =
            repeaters && is_wasted(kernel, body, repeaters, differences) ? data_trips(kernel, body) : NULL;
        bool is_counted = run->is_launched && !admission.bounded && !admission.obscure;
        if (trips)
            return (RepeatedLoop){body, trips, is_counted ? thread_count(kernel, repeaters) : NULL,
                                  differences, has_own_values};
    }
    return (RepeatedLoop){0};
}

bool has_serial_loop(const Check *check, const Event *event)
{
    Kernel kernel = kernel_of(check->trace, event);
    return find_repeated_loop(&kernel).trips;
}

static void check_kernel(Check *check, const Event *event)
{
    Kernel kernel = kernel_of(check->trace, event);
    RepeatedLoop repeated = find_repeated_loop(&kernel);
    if (!repeated.body.loop || has_earlier_fault(check, event, FAULT_SERIAL_LOOP))
        return;
    const char *name = callee_name(kernel.run->kernel);
    const char *threads = sym_is_constant(repeated.threads)
                              ? count_text(check, repeated.threads, "threads", NULL)
                              : "the threads";
    Finding *finding = report(
        check, repeated.body.loop->place.site,
        "%s not depend on the thread, so each of %s of kernel '%s' makes all %s",
        repeated.has_own_values ? "the elements that this loop stores to do" : "this loop does", threads,
        name,
        repeated.body.loop->trips ? count_text(check, repeated.trips, "trips", "its trips") : "its trips");
    add_note(check, finding, kernel.launch, "'%s' is launched here", name);
    if (!repeated.differs_by_block && fills(&kernel, repeated.body, step_is_global))
        set_help(check, finding,
                 "start at blockIdx.x * blockDim.x + threadIdx.x and step by blockDim.x * gridDim.x");
    else if (fills(&kernel, repeated.body, step_is_global))
        set_help(check, finding, "start at threadIdx.x and step by blockDim.x");
    else if (fills(&kernel, repeated.body, step_is_shared))
        set_help(check, finding, "start at threadIdx.x, step by blockDim.x, and then call __syncthreads()");
    else
        set_help(check, finding, "compute the result once, with a parallel reduction such as CUB's");
}

const Rule kernel_serial_loop = {
    .name = "kernel-serial-loop",
    .severity = SEVERITY_WARNING,
    .subject = SUBJECT_WORK_SHARING,
    .summary = "a kernel's loop does not depend on the thread, so every thread does all of it",
    .explanation =
        "Every thread runs the whole body of a kernel, and threads divide the work only by their "
        "indices. A loop carried over from CPU code, in which nothing depends on `threadIdx` or "
        "`blockIdx`, is run in full by each of them. That is slower than one thread alone, and wrong as "
        "well if the loop updates its data in place.\n\n"
        "Start the loop at the thread's index in the grid and step by the size of the grid. Compute a "
        "sum or a maximum that all threads need once, with a parallel reduction.\n\n"
        "The loop must step through memory for 1,024 trips or more in all, or up to a size that is not "
        "known to be small. The rule stays quiet when anything in the loop may differ between threads: "
        "through an index, a helper, cooperative groups, inline PTX, CUB, the result of an atomic, "
        "shared memory, or code that is not visible. The exception is a loop in which all threads store "
        "to the same elements, each its own values.",
    .events = ON(EVENT_KERNEL),
    .check = check_kernel,
};
