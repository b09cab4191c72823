#include "analysis/launch_limits.h"
#include "rules/rule.h"
#include "wording/buffer.h"

static void check_launch(Check *check, const Event *event)
{
    if (may_check_launch(check->trace, event))
        return;
    Finding *finding =
        report(check, own_site(check, event->place), "nothing reads the error of this launch of %s",
               launched_name(check, event->launch));
    set_help(check, finding, "check cudaGetLastError() after it");
}

const Rule launch_unchecked = {
    .name = "launch-unchecked",
    .severity = SEVERITY_WARNING,
    .subject = SUBJECT_LAUNCHES,
    .is_opt_in = true,
    .summary = "no path reads a launch's error",
    .explanation =
        "A launch with chevrons returns nothing. If it fails, for its geometry, its registers, its shared memory or "
        "for want of code for this GPU, the kernel does not run and the program goes on with stale data. Neither "
        "`cudaDeviceSynchronize` nor a later copy reports that.\n\n"
        "Check `cudaGetLastError` after the launch.\n\n"
        "The rule runs only when it is selected by name. It stays quiet if any later path, in the function or in its "
        "callers in sight, calls `cudaGetLastError`, `cudaPeekAtLastError` or code that is out of sight.",
    .events = ON(EVENT_LAUNCH),
    .check = check_launch,
};
