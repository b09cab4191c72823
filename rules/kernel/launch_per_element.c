#include "analysis/device/launch_loop.h"
#include "rules/rule.h"
#include "wording/kernel.h"

static void check_launch(Check *check, const Event *event)
{
    LaunchLoop loop = find_launch_loop(check->trace, event);
    if (!loop.outermost)
        return;
    Kernel kernel = kernel_of(check->trace, event);
    const Sym *threads = thread_count(&kernel, VARIES_THREAD | VARIES_BLOCK);
    const char *name = callee_name(kernel.run->kernel);
    Place launch = place_in(event->place, loop.outermost->place.activation);
    Finding *finding =
        report(check, launch.site, "kernel '%s' is launched %s, with %s, for one %s at a time", name,
               count_text(check, loop.launches, "times", "over and over"),
               sym_is(threads, 1) ? "one thread" : count_text(check, threads, "threads", "one block"),
               sym_is(threads, 1) ? "element" : "row");
    add_note(check, finding, loop.outermost->place.site,
             "the trips of this loop do not depend on each other");
    if (launch.site.node != event->place.site.node)
        add_note(check, finding, event->place.site, "'%s' is launched here", name);
    set_help(check, finding, "launch once, and make the loop's index a dimension of the grid");
}

const Rule kernel_launch_per_element = {
    .name = "kernel-launch-per-element",
    .severity = SEVERITY_WARNING,
    .subject = SUBJECT_WORK_SHARING,
    .yields_to = "kernel-single-thread kernel-serial-loop kernel-overlapping-loop kernel-unused-dimension "
                 "kernel-grid-truncated",
    .summary = "a host loop launches a tiny kernel for each element or row",
    .explanation =
        "A launch costs a few microseconds however little it does, and kernels in one stream run one after "
        "another. A host loop that launches one thread for each element, or a block for each row, pays that "
        "cost on every trip and leaves nearly all of the GPU idle.\n\n"
        "Launch once, and let an index of the grid take the place of the loop's.\n\n"
        "The rule reports loops of 256 trips or more, or up to a size that is not known to be small, whose "
        "kernels have one block or at most 8,192 threads. It stays quiet when a trip may use what an earlier "
        "one wrote, as in a time-step loop, a wavefront or an elimination, and when the loop also runs large "
        "kernels or library calls.",
    .events = ON(EVENT_LAUNCH),
    .check = check_launch,
};
