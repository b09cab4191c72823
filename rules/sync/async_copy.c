#include "rules/rule.h"
#include "wording/buffer.h"
#include "wording/witness.h"

static void check_kernel(Check *check, const Event *event)
{
    (void)event;
    each_witness (use, check, WITNESS_EARLY_USE) {
        Finding *finding = report_witness(
            check, use, "%s %s %s while an asynchronous copy may still be %s it",
            thread_text(check, use, use->second), verb_of(use->second), array_text(check, use, "memory"),
            use->first.action == ACTION_LOAD ? "reading" : "writing");
        add_note(check, finding, own_site(check, place_beside(use->first.place, use->second.place)),
                 "%s starts the copy here%s", thread_text(check, use, use->first),
                 use->loop.site.node ? ", on an earlier trip of the loop" : "");
        set_help(check, finding, "commit the copy and wait for it first; a barrier does not wait for copies");
    }
}

const Rule sync_async_copy = {
    .name = "sync-async-copy",
    .severity = SEVERITY_ERROR,
    .subject = SUBJECT_THREAD_ORDER,
    .summary = "a kernel uses the destination or the source of an asynchronous copy before its wait",
    .explanation =
        "`cp.async`, its bulk forms, `__pipeline_memcpy_async` and `memcpy_async` only start a copy. It is over when the "
        "thread that started it has waited for its group, or when its mbarrier has completed a phase. `__syncthreads()` "
        "does not wait for it, and a wait that leaves N groups pending does not cover the last N.\n\n"
        "Commit the copy, wait for its group, and then meet at a barrier if other threads use the data.\n\n"
        "The rule follows groups and phases through the first and last trips of a loop. It stays quiet after a call "
        "that it cannot see, which may have waited.",
    .needs_no_walk = true,
    .events = ON(EVENT_KERNEL),
    .check = check_kernel,
};
