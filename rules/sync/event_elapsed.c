#include "rules/rule.h"
#include "wording/work.h"

static bool is_pending(const Check *check, const Work *record, const Event *event)
{
    return record && bitset_has(event->timeline.issued, record->id) &&
           !bitset_has(event->timeline.done, record->id) &&
           guards_compatible(check->symbols, record->guards, event->guards);
}

static void check_elapsed(Check *check, const Event *event)
{
    const Elapsed *elapsed = event->elapsed;
    if (!is_pending(check, elapsed->stop, event))
        return;
    const char *name = source_text(check, elapsed->stop_event);
    const char *which = name ? text_format(check->scratch, "event '%s'", name) : "the stop event";
    Finding *finding = report(
        check, event->place.site,
        "the elapsed time is read before %s is known to be complete, so the call can fail and leave its result unset",
        which);
    add_note(check, finding, elapsed->stop->place.site, "the event is recorded here, which only queues it");
    const char *wait =
        text_starts_with(elapsed->stop->name, "cuda") ? "cudaEventSynchronize" : "cuEventSynchronize";
    set_help(check, finding, "call %s on %s first", wait, which);
    if (name && !strpbrk(name, "+-(") && elapsed->stop->place.statement != event->place.statement)
        fix_by_inserting_before(check, finding, event->place,
                                text_format(check->scratch, "%s(%s);", wait, name));
}

const Rule sync_event_elapsed = {
    .name = "sync-event-elapsed",
    .severity = SEVERITY_ERROR,
    .subject = SUBJECT_HOST_ORDER,
    .summary = "cudaEventElapsedTime is called before the event is known to be complete",
    .explanation =
        "Recording an event only queues it, and `cudaEventElapsedTime` does not wait. If the GPU has not "
        "reached the stop event, the call returns `cudaErrorNotReady` and leaves the result as it was: "
        "often zero, or the previous measurement. A wait before the record does not cover the record.\n\n"
        "Call `cudaEventSynchronize` on the stop event first.\n\n"
        "The rule stays quiet after any wait that covers the event: for its stream, the device or a later "
        "event, a blocking copy, or a polling loop.",
    .events = ON(EVENT_ELAPSED),
    .check = check_elapsed,
};
