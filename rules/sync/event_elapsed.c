#include "rules/rule.h"
#include "wording/work.h"

static bool check_record(Check *check, const Event *event, const Work *record, Site named)
{
    Grounds grounds = record ? grounds_at(check->trace, event, record) : (Grounds){CERTAINTY_FINISHED};
    if (grounds.certainty == CERTAINTY_FINISHED || gives_up_on(check, grounds, record))
        return false;
    const char *name = source_text(check, named);
    const char *which = name ? text_format(check->scratch, "event '%s'", name) : "the event";
    Finding *finding = report(
        check, event->place.site,
        "the elapsed time is read before %s is known to be complete, so the call can fail and leave its result unset",
        which);
    add_note(check, finding, record->place.site, "the event is recorded here, which only queues it");
    note_grounds(check, finding, grounds);
    const char *wait = record->is_driver_call ? "cuEventSynchronize" : "cudaEventSynchronize";
    set_help(check, finding, "call %s on %s first", wait, which);
    if (name && !strpbrk(name, "+-(") && record->place.statement != event->place.statement &&
        !waiting_may_hang(check->trace, event))
        fix_by_inserting_before(check, finding, event->place,
                                text_format(check->scratch, "%s(%s);", wait, name));
    return true;
}

static void report_unusable(Check *check, const Event *event)
{
    const Elapsed *pair = event->elapsed;
    const char *name = source_text(check, pair->unusable);
    Finding *finding =
        report(check, event->place.site, "%s %s, so the call fails and leaves the elapsed time unset",
               name ? text_format(check->scratch, "event '%s'", name) : "an event",
               pair->keeps_no_time ? "was created with timing disabled" : "has not been recorded");
    add_note(check, finding, pair->unusable_event->created.site, "it is created here");
    set_help(check, finding, "%s",
             pair->keeps_no_time ? "create it without cudaEventDisableTiming"
                                 : "record one event before the work and the other after it");
}

// A start event with nothing before it in its stream is complete at once.
static void check_elapsed(Check *check, const Event *event)
{
    const Elapsed *pair = event->elapsed;
    if (pair->unusable_event)
        report_unusable(check, event);
    else if (!check_record(check, event, pair->stop, pair->stop_event) && pair->start && pair->stop &&
             is_held_up(check->trace, event, pair->start))
        check_record(check, event, pair->start, pair->start_event);
}

const Rule sync_event_elapsed = {
    .name = "sync-event-elapsed",
    .severity = SEVERITY_ERROR,
    .subject = SUBJECT_HOST_ORDER,
    .summary = "cudaEventElapsedTime is called before the event is known to be complete",
    .explanation =
        "Recording an event only queues it, and `cudaEventElapsedTime` does not wait. If the GPU has not "
        "reached both events, the call returns `cudaErrorNotReady` and leaves the result as it was: "
        "often zero, or the previous measurement. A wait before the record does not cover the record. "
        "The call also fails for an event that was never recorded, or was created with `cudaEventDisableTiming`.\n\n"
        "Call `cudaEventSynchronize` on the stop event first, and on the start event too if that is in another stream.\n\n"
        "The rule stays quiet after any wait that covers the event: for its stream, the device or a later "
        "event, a blocking copy, or a polling loop.",
    .events = ON(EVENT_ELAPSED),
    .check = check_elapsed,
};
