#include "analysis/device/overlap.h"
#include "rules/rule.h"
#include "wording/kernel.h"

static const char *cause_text(const Check *check, const Overlap *overlap, const char *who)
{
    if (overlap->kind == OVERLAP_BY_WARPS)
        return "starts at the lane's index in every warp";
    if (overlap->kind == OVERLAP_BY_ADDRESS)
        return text_format(check->scratch, "runs on past the start of the next %s", who);
    // The counter of a pointer is in bytes.
    const char *step = overlap->loop->counter->name ? sym_text(check->symbols, overlap->step) : NULL;
    return text_format(check->scratch, "starts at the thread's index but steps by %s",
                       step ? step : "too little");
}

static void check_kernel(Check *check, const Event *event)
{
    Kernel kernel = kernel_of(check->trace, event);
    Overlap overlap = find_overlap(&kernel);
    if (!overlap.loop)
        return;
    const char *name = callee_name(kernel.run->kernel);
    const char *who = overlap.axis < 3 ? "thread" : "block";
    bool stores = step_writes(overlap.access);
    Finding *finding = report(
        check, overlap.loop->place.site, "this loop %s, so the %ss of kernel '%s' %s the same elements",
        cause_text(check, &overlap, who), overlap.kind == OVERLAP_BY_WARPS ? "warp" : who, name,
        stores ? "store to" : "add up");
    if (!stores || updates_in_place(overlap.access))
        finding->severity = SEVERITY_ERROR;
    add_note(check, finding, overlap.access->place.site, "they all %s here", stores ? "store" : "read");
    add_note(check, finding, kernel.launch, "'%s' is launched here", name);
    if (overlap.kind == OVERLAP_BY_WARPS)
        set_help(check, finding, "start at threadIdx.x and step by blockDim.x");
    else if (overlap.kind == OVERLAP_BY_ADDRESS)
        set_help(check, finding,
                 "start each %s past the elements of the one before, or step by the size of the grid", who);
    else
        set_help(check, finding, "step by %s elements, to pass over those of the other threads",
                 overlap.index->kind == ATOM_REMAINDER
                     ? sym_text(check->symbols, overlap.index->b)
                     : thread_count_text(check, sym_varies(overlap.loop->counter->a)));
}

const Rule kernel_overlapping_loop = {
    .name = "kernel-overlapping-loop",
    .severity = SEVERITY_WARNING,
    .subject = SUBJECT_WORK_SHARING,
    .yields_to = "kernel-single-thread kernel-serial-loop",
    .summary = "a loop starts at the thread's index, but its step makes threads store to the same elements",
    .explanation =
        "A loop that starts at the thread's index divides the work only if it steps over the elements of "
        "all the other threads. With a step of 1, or of the block size in a grid of many blocks, each "
        "thread goes on through the elements of those after it. The first thread does everything, the "
        "others repeat it, and an update in place, or a term of a sum, counts many times, which makes the "
        "finding an error. The same happens when the threads' chunks begin closer together than they are "
        "long, and when all warps of a block run a loop that starts at the lane's index.\n\n"
        "Step by `blockDim.x * gridDim.x` from an index in the grid, and by `blockDim.x` from an index "
        "in the block.\n\n"
        "The rule stays quiet about private chunks; about triangular loops, in which each thread stores "
        "to elements or adds values of its own; and about loops that may leave early.",
    .events = ON(EVENT_KERNEL),
    .check = check_kernel,
};
