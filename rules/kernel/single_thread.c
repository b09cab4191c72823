#include "analysis/device/lone_loop.h"
#include "rules/rule.h"
#include "wording/kernel.h"

static void check_kernel(Check *check, const Event *event)
{
    Kernel kernel = kernel_of(check->trace, event);
    LoneLoop lone = find_lone_loop(&kernel);
    if (!lone.loop)
        return;
    const char *name = callee_name(kernel.run->kernel);
    const char *count = lone.loop->trips ? count_text(check, lone.trips, "trips", NULL) : NULL;
    const char *work = count ? text_format(check->scratch, "makes %s", count) : "loops";
    Finding *finding;
    if (lone.pinner) {
        finding = report(check, lone.loop->place.site,
                         "only one thread of kernel '%s' gets to this loop, and %s over the data alone", name,
                         work);
        add_note(check, finding, lone.pinner->place.site, "this keeps the other threads out");
        add_note(check, finding, kernel.launch, "'%s' is launched here", name);
    } else {
        finding = report(check, kernel.launch,
                         "kernel '%s' is launched with one thread, which %s over the data alone", name, work);
        add_note(check, finding, lone.loop->place.site, "the loop is here");
    }
    set_help(check, finding,
             "share the loop among many threads; for a sum, a search or a running total, use a parallel "
             "reduction or scan such as CUB's");
}

const Rule kernel_single_thread = {
    .name = "kernel-single-thread",
    .severity = SEVERITY_WARNING,
    .subject = SUBJECT_WORK_SHARING,
    .summary = "one thread of the whole grid does data-sized work",
    .explanation =
        "A GPU is fast because it runs tens of thousands of threads at once. One of them alone is far "
        "slower than a CPU core, so a loop over the data on one thread gives the right answer hundreds "
        "of times too slowly. It happens with a launch of one thread, and with guards that only one "
        "thread passes, such as `if (index == 0)`, or `if (row < rows)` when there is one row.\n\n"
        "Give each element a thread, or use a grid-stride loop. Sums, searches and running totals have "
        "parallel forms in CUB and Thrust. Work that is serial by nature runs faster on the host.\n\n"
        "A loop is data-sized when it steps through memory for 1,024 trips or more in all, or up to a "
        "size that is not known to be small. The rule stays quiet about setting a flag, finishing a few "
        "values, the remainder of a vectorised loop, spinning, following a chain of links, loops that "
        "print the data, and kernels that launch other kernels.",
    .events = ON(EVENT_KERNEL),
    .check = check_kernel,
};
