#include "analysis/host/intervals.h"
#include "rules/rule.h"
#include "wording/work.h"

static bool is_measured_elsewhere(const Check *check, const Work *work)
{
    vec_each (event, &check->trace->events) {
        const Elapsed *pair = event->kind == EVENT_ELAPSED ? event->elapsed : NULL;
        if (pair && (!pair->start || !pair->stop))
            return true;
        if (pair && pair->start->id < work->id && bitset_has(pair->stop->after, work->id))
            return true;
    }
    return false;
}

// A pair that does time something may leave out other streams' work on purpose, but hardly
// other runs of the very same statement.
static bool is_meant_to_be_timed(const Check *check, const Work *missed, Bitset measured)
{
    bitset_each (id, measured)
        if (check->trace->works.items[id]->place.site.node == missed->place.site.node)
            return !is_measured_elsewhere(check, missed);
    return bitset_is_empty(measured);
}

static void check_elapsed(Check *check, const Event *event)
{
    const Work *start = event->elapsed->start;
    const Work *stop = event->elapsed->stop;
    if (!start || !stop)
        return;
    Bitset between =
        work_between(check->trace, start->position, stop->position, &event->timeline, stop->guards);
    Bitset measured = bitset_minus(check->scratch, between, stop->alongside);
    Bitset missed = bitset_minus(check->scratch, between, measured);
    bitset_each (id, missed) {
        const Work *work = check->trace->works.items[id];
        if (!is_meant_to_be_timed(check, work, measured))
            continue;
        Place record = place_beside(stop->place, work->place);
        Finding *finding = report(
            check, record.site,
            "the stop event is recorded in a stream that does not wait for %s, so the events do not time it",
            describe_work(check, work));
        add_note(check, finding, place_beside(start->place, work->place).site,
                 "the start event is recorded here");
        note_work(check, finding, work, record, ", in another stream");
        const char *stream = source_text(check, work->stream.named);
        if (stream && bitset_is_empty(measured))
            set_help(check, finding, "record both events in '%s'", stream);
        else
            set_help(
                check, finding,
                "record the events in the work's stream, or make theirs wait for it with cudaStreamWaitEvent");
        return;
    }
}

const Rule timer_event_stream = {
    .name = "timer-event-stream",
    .severity = SEVERITY_WARNING,
    .subject = SUBJECT_TIMING,
    .summary = "the timing events are in a stream that is not ordered with the work between them",
    .explanation =
        "An event takes its time stamp when its own stream reaches it. If the work runs in a stream that "
        "the events' stream does not wait for, both stamps are taken at once and the time is close to "
        "zero. The default stream does not wait for non-blocking streams, and created streams do not wait "
        "for each other.\n\n"
        "Record both events in the work's stream, or join the streams with `cudaStreamWaitEvent` before "
        "the stop event.\n\n"
        "The rule stays quiet when the host waits before it records the stop event, when a stream is not "
        "known, and when the events time their own stream's work while other work overlaps it.",
    .events = ON(EVENT_ELAPSED),
    .check = check_elapsed,
};
