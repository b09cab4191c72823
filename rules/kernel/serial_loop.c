#include "analysis/device/repeated_loop.h"
#include "rules/rule.h"
#include "wording/kernel.h"

static void check_kernel(Check *check, const Event *event)
{
    Kernel kernel = kernel_of(check->trace, event);
    RepeatedLoop repeated = find_repeated_loop(&kernel);
    if (!repeated.trips)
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
    raise_if_compounded(check, finding, compounding_update(repeated.body));
    if (repeated.may_be_short)
        make_pedantic(finding);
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
    .yields_to = "kernel-single-thread",
    .summary = "a kernel's loop does not depend on the thread, so every thread does all of it",
    .explanation =
        "Every thread runs the whole body of a kernel, and threads divide the work only by their "
        "indices. A loop carried over from CPU code, in which nothing depends on `threadIdx` or "
        "`blockIdx`, is run in full by each of them. That is slower than one thread alone. If the loop "
        "updates its data in place the result is wrong as well, and the finding is an error.\n\n"
        "Start the loop at the thread's index in the grid and step by the size of the grid. Compute a "
        "sum or a maximum that all threads need once, with a parallel reduction.\n\n"
        "The loop must step through memory for 1,024 trips or more in all, or up to a size that is not "
        "known to be small. The rule stays quiet when anything in the loop may differ between threads: "
        "through an index, a helper, cooperative groups, inline PTX, CUB, the result of an atomic, "
        "shared memory, or code that is not visible. The exception is a loop in which all threads store "
        "to the same elements, each its own values. A sum up to a bound that has no part in the kernel's other "
        "work may well be short, and is reported only with `--pedantic`.",
    .events = ON(EVENT_KERNEL),
    .check = check_kernel,
};
