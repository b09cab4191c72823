#include "analysis/host/stream_races.h"
#include "fix/stream.h"
#include "rules/rule.h"
#include "wording/stream.h"

static void check_work(Check *check, const Event *event)
{
    const Work *work = event->work;
    IgnoredStream ignored = ignored_stream_of(check->trace, event);
    if (!ignored.how || gives_up_on(check, ignored.grounds, ignored.other ? ignored.other : work))
        return;
    Finding *finding = report_ignored_stream(check, work, ignored);
    // A member may hold a blocking stream, most of PyTorch's users never leave the default one, and
    // the rest of a blocking upload takes microseconds.
    if (ignored.stream.kind == STREAM_KEPT || ignored.stream.kind == STREAM_FRAMEWORK ||
        (work->is_trailing && ignored.other && ignored.other->id > work->id))
        finding->severity = SEVERITY_WARNING;
    if (ignored.how == IGNORED_FOR_THIS || ignored.how == IGNORED_UNKNOWINGLY)
        make_pedantic(finding);
    note_grounds(check, finding, ignored.grounds);
    fix_by_passing_stream(check, finding, ignored.stream);
}

const Rule sync_ignored_stream = {
    .name = "sync-ignored-stream",
    .severity = SEVERITY_ERROR,
    .subject = SUBJECT_HOST_ORDER,
    .summary =
        "a function that is given a stream, or runs under PyTorch's, puts work on the same data in the default stream",
    .explanation =
        "A stream that comes from a caller, a member or a framework may be non-blocking, as all of PyTorch's "
        "side streams are. The default stream is then not ordered with it: a launch, copy, fill, event or "
        "library call that lacks its stream argument can run before its input is ready, or after its output "
        "has been used. Tests pass, because they use the default stream for everything.\n\n"
        "Pass the stream to every step: as the fourth launch parameter, to the `Async` form of a copy or fill, "
        "and to a library's handle. In PyTorch it is `at::cuda::getCurrentCUDAStream()`.\n\n"
        "It is an error for a parameter's stream, and a warning for a member's or PyTorch's. It is pedantic "
        "when no work in sight shares the buffer, unless the function never uses the stream that it is given, "
        "or its file asks for PyTorch's stream elsewhere. A file that never asks for it draws one finding. The rule stays quiet after a wait for the stream, "
        "when `cudaStreamLegacy` is named, when the stream is known to be 0, and for a member when the "
        "program creates only blocking streams.",
    .events = ON(EVENT_WORK),
    .check = check_work,
};
