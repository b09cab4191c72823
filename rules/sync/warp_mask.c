#include "rules/rule.h"
#include "wording/buffer.h"
#include "wording/witness.h"

#include <inttypes.h>

static void check_kernel(Check *check, const Event *event)
{
    (void)event;
    each_witness (call, check, WITNESS_ABSENT_LANE) {
        const char *absent = thread_text(check, call, call->first);
        Finding *finding =
            report_witness(check, call, "the mask names %s, which does not reach this call", absent);
        add_note(check, finding, parting_site(check, call), "%s%s turns away here", setting_text(check, call),
                 absent);
        set_help(check, finding,
                 "let the whole warp make the call, or take the mask from __ballot_sync before the branch");
    }
    each_witness (call, check, WITNESS_UNNAMED_CALLER)
        set_help(check,
                 report_witness(check, call, "the mask 0x%08" PRIx64 " leaves out %s, which makes this call",
                                (uint64_t)call->element, thread_text(check, call, call->second)),
                 "name every calling lane in the mask");
    each_witness (call, check, WITNESS_STRAY_VALUE) {
        Finding *finding =
            report_witness(check, call, "%s%s takes a value from lane %d, which has no part in this shuffle",
                           setting_text(check, call), thread_text(check, call, call->second),
                           call->first.thread % WARP_SIZE);
        add_note(check, finding, own_site(check, call->first.place),
                 "the undefined value goes into this store");
        set_help(check, finding, "let every lane make the call, with a neutral value if it has no data");
    }
}

const Rule sync_warp_mask = {
    .name = "sync-warp-mask",
    .severity = SEVERITY_ERROR,
    .subject = SUBJECT_THREAD_ORDER,
    .summary = "the mask of a warp primitive disagrees with the lanes that call it",
    .explanation =
        "A shuffle, a vote or `__syncwarp` waits for the lanes that its mask names, and each caller must be among them. "
        "A named lane that is busy elsewhere may hang the warp or meet it at the wrong call, and a shuffle from a lane "
        "that takes no part gives an undefined value.\n\n"
        "Make the call with the whole warp, and put only the work under the condition.\n\n"
        "It is an error when a value from a running lane that takes no part is stored. A value from a lane that has "
        "exited, and a named lane that waits elsewhere, are warnings. A named lane that just exits is reported only with "
        "`--pedantic`. The rule stays quiet on values that are dropped, and on the same call in both sides of a branch.",
    .needs_no_walk = true,
    .events = ON(EVENT_KERNEL),
    .check = check_kernel,
};
