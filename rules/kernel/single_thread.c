#include "rules/common/kernels.h"

static void check_kernel(Check *check, const Event *event)
{
    const KernelRun *run = event->run;
    const Loop *loop = has_one_thread(run) && !run->launches ? data_loop(check, run) : NULL;
    if (!loop)
        return;
    Finding *finding =
        report(check, loop->place.site, "kernel '%s' runs this loop over the data on one thread",
               callee_name(run->kernel));
    add_note(check, finding, event->place.site, "it is launched here");
}

const Rule kernel_single_thread = {
    .name = "kernel-single-thread",
    .severity = SEVERITY_WARNING,
    .summary = "one thread of the whole grid does data-sized work",
    .explanation = "A GPU thread is far slower than a CPU core. Give each element a thread of its own.",
    .events = ON(EVENT_KERNEL),
    .check = check_kernel,
};
