#include "rules/common/kernels.h"

static void check_kernel(Check *check, const Event *event)
{
    const KernelRun *run = event->run;
    const Loop *loop = run->is_launched && !run->reads && !has_one_thread(run) && !run->launches
                           ? data_loop(check, run)
                           : NULL;
    if (!loop)
        return;
    Finding *finding = report(check, loop->place.site, "kernel '%s' runs this whole loop on every thread",
                              callee_name(run->kernel));
    add_note(check, finding, event->place.site, "it is launched here");
}

const Rule kernel_serial_loop = {
    .name = "kernel-serial-loop",
    .severity = SEVERITY_WARNING,
    .summary = "a kernel's loop does not depend on the thread, so every thread does all of it",
    .explanation =
        "Threads divide the work only by their indices. Start the loop at the thread's index and step by the size of the grid.",
    .events = ON(EVENT_KERNEL),
    .check = check_kernel,
};
