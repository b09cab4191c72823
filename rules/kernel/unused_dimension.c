#include "analysis/device/unused_axes.h"
#include "rules/rule.h"
#include "wording/kernel.h"

static void check_kernel(Check *check, const Event *event)
{
    Kernel kernel = kernel_of(check->trace, event);
    unsigned unused = unused_axes(&kernel);
    if (!unused)
        return;
    int axis = __builtin_ctz(unused);
    const char *noun = axis < 3 ? "threads" : "blocks";
    const char *name = callee_name(kernel.run->kernel);
    Finding *finding = report(
        check, kernel.launch,
        "kernel '%s' is launched with %s along %c but never %s %s, so they repeat each other's work", name,
        count_text(check, axis_size(kernel.run, axis), noun, text_format(check->scratch, "several %s", noun)),
        'x' + axis % 3, kernel.run->reads & 1U << axis ? "uses" : "reads", axis_name(axis));
    raise_if_compounded(check, finding, compounding_update(whole_body(&kernel)));
    const Node definition = {.span = kernel.run->kernel.function->span};
    add_note(check, finding, (Site){kernel.run->kernel.unit, &definition}, "'%s' is defined here", name);
    set_help(check, finding, "use %s to divide the work, or make the %s's %c size 1", axis_name(axis),
             axis < 3 ? "block" : "grid", 'x' + axis % 3);
}

const Rule kernel_unused_dimension = {
    .name = "kernel-unused-dimension",
    .severity = SEVERITY_WARNING,
    .subject = SUBJECT_WORK_SHARING,
    .yields_to = "kernel-single-thread kernel-serial-loop kernel-overlapping-loop",
    .summary = "a launch has several blocks or threads along a dimension that the kernel never reads",
    .explanation =
        "Threads that differ only in an index that the kernel never reads do exactly the same work. "
        "Typical causes are a kernel that indexes by `threadIdx.x` alone in a grid of many blocks, and a "
        "`dim3` left over from another launch. At best the time is wasted. Often part of the data is "
        "never reached. An update in place is applied several times, which makes the finding an error.\n\n"
        "Use the index to divide the work, or launch with a size of 1 along that dimension.\n\n"
        "The rule stays quiet when the kernel may tell its threads apart in another way (the result of "
        "an atomic, a warp operation, inline PTX, a library, code that is not visible), when it reads "
        "the index on a path that other launches take, when it only sets flags or counts, and when the "
        "size comes from a `dim3`, a global or a member that nothing is known about.",
    .events = ON(EVENT_KERNEL),
    .check = check_kernel,
};
