#include "analysis/host/timers.h"
#include "rules/rule.h"
#include "wording/work.h"

static void check_elapsed(Check *check, const Event *event)
{
    Missed missed = missed_by_events(check->trace, event);
    const Work *work = missed.work;
    if (!work)
        return;
    Place record = place_beside(event->elapsed->stop->place, work->place);
    bool is_supplied = stream_is_supplied(work->stream) || stream_is_supplied(event->elapsed->stop->stream);
    Finding *finding =
        report(check, record.site,
               "the stop event is recorded in a stream that %s wait for %s, so the events do not time it",
               is_supplied ? "may not" : "does not", describe_work(check, work));
    add_note(check, finding, place_beside(event->elapsed->start->place, work->place).site,
             "the start event is recorded here");
    note_work(check, finding, work, record,
              stream_is_supplied(work->stream) ? ", in a stream that may be non-blocking"
                                               : ", in another stream");
    note_grounds(check, finding, missed.grounds);
    if (work->is_tensor_operation && work->stream.kind == STREAM_FRAMEWORK &&
        event->elapsed->stop->stream.is_null)
        make_pedantic(finding);
    if (gives_up_on(check, missed.grounds, work))
        make_undecided(finding);
    const char *stream = source_text(check, work->stream.named);
    if (stream && missed.is_all)
        set_help(check, finding, "record both events in '%s'", stream);
    else
        set_help(
            check, finding,
            "record the events in the work's stream, or make theirs wait for it with cudaStreamWaitEvent");
}

const Rule timer_event_stream = {
    .name = "timer-event-stream",
    .severity = SEVERITY_WARNING,
    .subject = SUBJECT_TIMING,
    .summary = "the timing events are in a stream that is not ordered with the work between them",
    .explanation =
        "An event takes its time stamp when its own stream reaches it. If the work runs in a stream that "
        "the events' stream does not wait for, both stamps are taken at once and the time is close to "
        "zero. The default stream does not wait for non-blocking streams, which a caller's or a framework's may be, and created streams do not wait "
        "for each other.\n\n"
        "Record both events in the work's stream, or join the streams with `cudaStreamWaitEvent` before "
        "the stop event.\n\n"
        "It is pedantic for PyTorch's own operations, whose stream is the default one unless the caller chose another. "
        "The rule stays quiet when the host waits before it records the stop event, when the two may be "
        "the same stream, and when the events time their own stream's work while other work overlaps it.",
    .events = ON(EVENT_ELAPSED),
    .timer_error = TIMER_ERROR_MISSED_WORK,
    .check = check_elapsed,
};
