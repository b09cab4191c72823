#include "analysis/device/strides.h"
#include "rules/rule.h"
#include "wording/kernel.h"

static void check_kernel(Check *check, const Event *event)
{
    Kernel kernel = kernel_of(check->trace, event);
    Stride stride = find_crossed_axes(&kernel);
    if (!stride.access)
        return;
    const char *name = callee_name(kernel.run->kernel);
    Finding *finding =
        report(check, stride.access->place.site,
               "neighbouring threads of kernel '%s' are %s apart here, while %s runs along adjacent elements",
               name, count_text(check, stride.distance, "elements", "a row"), axis_name(stride.axis));
    add_note(check, finding, kernel.launch, "'%s' is launched here", name);
    set_help(check, finding, "exchange the roles of threadIdx.x and %s, in the kernel and in its launch",
             axis_name(stride.axis));
}

const Rule kernel_uncoalesced = {
    .name = "kernel-uncoalesced",
    .severity = SEVERITY_WARNING,
    .subject = SUBJECT_WORK_SHARING,
    .yields_to = "kernel-serial-loop kernel-overlapping-loop",
    .summary = "neighbouring threads are a row apart in global memory, and exchanging two axes would cure it",
    .explanation =
        "The 32 lanes of a warp are consecutive in `threadIdx.x`. When they access adjacent elements, a few "
        "transactions serve them all. When `threadIdx.x` picks the row, each lane needs a transaction of "
        "its own, and most of each is thrown away.\n\n"
        "Let `threadIdx.x` run along the elements that are adjacent in memory, and exchange the launch's "
        "sizes to match.\n\n"
        "The rule reports only where one other axis would serve every global access of the kernel at least "
        "as well. So it stays quiet about transposes, gathers, and a row for each thread; and also about "
        "one store after a long loop, kernels with barriers or warp operations, blocks that are under 8 "
        "threads wide, and launches of under 16,384 threads.",
    .events = ON(EVENT_KERNEL),
    .check = check_kernel,
};
