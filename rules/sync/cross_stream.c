#include "rules/rule.h"
#include "wording/stream.h"

static void check_work(Check *check, const Event *event)
{
    StreamRace race = stream_race_of(check->trace, event);
    if (!race.earlier || gives_up_on(check, race.grounds, race.earlier))
        return;
    Finding *finding = report_stream_race(check, event->work, race);
    if (race.earlier->is_trailing || is_usually_ordered(race.earlier->stream, event->work->stream))
        finding->severity = SEVERITY_WARNING;
    note_grounds(check, finding, race.grounds);
}

const Rule sync_cross_stream = {
    .name = "sync-cross-stream",
    .severity = SEVERITY_ERROR,
    .subject = SUBJECT_HOST_ORDER,
    .summary = "two unordered streams use the same memory, and one of them writes",
    .explanation =
        "Work in different streams may run in any order. Only the legacy default stream orders itself "
        "against others, and not against those created with `cudaStreamNonBlocking`. The usual cause is a "
        "forgotten stream argument, a plain `cudaMemcpy` or `cudaMemset`, or a library handle that was "
        "never given the stream. The streams of two GPUs are never ordered, and a programmatic dependent launch is not ordered with the kernel before it until it calls `cudaGridDependencySynchronize`.\n\n"
        "Put both operations in one stream, or make the second stream wait for an event.\n\n"
        "It is a warning for the last microseconds of a blocking upload, and when one stream is blocking and the other is PyTorch's current one, which is usually the default stream. "
        "The rule stays quiet when the two may be the same stream, when it cannot show that the ranges "
        "overlap, when both sides use atomics or pick their elements by loaded data, when a kernel polls a flag, when one launch stores the same values from "
        "several streams, and when copies move bytes that nothing ever looks at.",
    .events = ON(EVENT_WORK),
    .check = check_work,
};
