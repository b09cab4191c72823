#include "analysis/device/misfit.h"
#include "rules/rule.h"
#include "wording/kernel.h"

static void check_kernel(Check *check, const Event *event)
{
    Kernel kernel = kernel_of(check->trace, event);
    const Step *store = store_of_one_thread_blocks(&kernel);
    if (!store)
        return;
    Finding *finding =
        report(check, kernel.launch,
               "kernel '%s' is launched as %s of one thread, which leaves 31 of a warp's 32 lanes idle",
               callee_name(kernel.run->kernel),
               count_text(check, thread_count(&kernel, VARIES_BLOCK), "blocks", "many blocks"));
    if (is_one_off_set_up(&kernel))
        make_pedantic(finding);
    add_note(check, finding, store->place.site, "each block sees to its own element here");
    set_help(check, finding, "launch blocks of 128 or 256 threads%s",
             kernel.run->reads & VARIES_THREAD ? ", and fewer of them"
                                               : ", and index by blockIdx.x * blockDim.x + threadIdx.x");
}

const Rule kernel_one_thread_blocks = {
    .name = "kernel-one-thread-blocks",
    .severity = SEVERITY_WARNING,
    .subject = SUBJECT_WORK_SHARING,
    .yields_to = "kernel-single-thread kernel-serial-loop kernel-overlapping-loop kernel-unused-dimension",
    .summary = "element-wise work is launched as many blocks of one thread",
    .explanation =
        "A multiprocessor runs whole warps of 32 lanes, and holds only 16 to 32 blocks at a time. With one "
        "thread in each block, nearly all of its lanes are idle, no two accesses are coalesced, and the time "
        "goes into starting blocks.\n\n"
        "Launch blocks of 128 or 256 threads, and guard the index against the last, partial block.\n\n"
        "The rule reports grids of 1,024 blocks or more, or of a size that is not known to be small, in which "
        "each block stores a result of its own. It stays quiet about kernels that print, spin, use shared memory or launch "
        "other kernels. A short one that sets things up for a loop of others is reported only with `--pedantic`.",
    .events = ON(EVENT_KERNEL),
    .check = check_kernel,
};
