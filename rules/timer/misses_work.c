#include "analysis/host/intervals.h"
#include "rules/rule.h"
#include "wording/work.h"

static bool same_work(const Check *check, Bitset a, Bitset b)
{
    return bitset_is_empty(bitset_minus(check->scratch, a, b)) &&
           bitset_is_empty(bitset_minus(check->scratch, b, a));
}

static bool covers_to_the_end(const Check *check, const Interval *other, const Interval *interval,
                              Bitset queued)
{
    if (other->stop->position <= interval->stop->position || !is_measurement(other) ||
        !bitset_is_empty(bitset_minus(check->scratch, queued, other->stop->timeline.done)))
        return false;
    if (other->start->position < interval->stop->position)
        return same_work(check, work_inside(check->trace, other), queued);
    // The interval that follows measures the wait on its own.
    const Reading *start = other->start;
    return times_only_a_wait(check->trace, other) &&
           bitset_is_empty(work_between(check->trace, interval->stop->position, start->position,
                                        &start->timeline, start->guards));
}

static bool events_cover(const Check *check, const Event *event, Bitset queued)
{
    const Elapsed *pair = event->elapsed;
    return pair->start && pair->stop &&
           same_work(check,
                     work_between(check->trace, pair->start->position, pair->stop->position, &event->timeline,
                                  event->guards),
                     queued);
}

// With a second measurement of exactly the same work, this one is the cost of queueing it.
static bool measures_enqueue_cost(const Check *check, const Interval *interval, Bitset queued)
{
    for (size_t i = interval->start->position; i < check->trace->events.count; i++) {
        const Event *event = &check->trace->events.items[i];
        if ((event->kind == EVENT_INTERVAL && covers_to_the_end(check, event->interval, interval, queued)) ||
            (event->kind == EVENT_ELAPSED && events_cover(check, event, queued)))
            return true;
    }
    return false;
}

static const Work *most_telling(const Check *check, Bitset works)
{
    const Work *last = NULL;
    bitset_each (id, works) {
        const Work *work = check->trace->works.items[id];
        if (work_computes(work))
            return work;
        last = last ? last : work;
    }
    return last;
}

// A loop that keeps up with its copies leaves only the last trip's, which is lost in the total.
static bool is_tail_of_a_pipeline(const Check *check, const Work *work, Bitset finished)
{
    bitset_each (id, finished)
        if (!work_computes(work) && check->trace->works.items[id]->place.site.node == work->place.site.node &&
            check->trace->works.items[id]->stream.handle == work->stream.handle)
            return true;
    return false;
}

// Clearing a counter at the end of a longer phase takes no time that anyone would miss.
static bool is_negligible(const Check *check, const Interval *interval, Bitset missed)
{
    enum {
        FEW_BYTES = 64 << 10,
    };
    bool holds_more = interval->stop->host_work > interval->start->host_work;
    for (size_t i = interval->start->position; i < interval->stop->position; i++) {
        const Event *event = &check->trace->events.items[i];
        const Work *work = event->kind == EVENT_WORK ? event->work : NULL;
        if (!work || !bitset_has(missed, work->id))
            holds_more |= work && work->kind != WORK_MARKER;
        else if (work_computes(work) || !work->uses.count || !work->uses.items[0].size ||
                 work->uses.items[0].size->range.high > FEW_BYTES)
            return false;
    }
    return holds_more;
}

static const char *consequence(const Work *work, Bitset finished)
{
    if (!bitset_is_empty(finished))
        return "the time leaves that out";
    return work->kind == WORK_KERNEL ? "it measures only the launch" : "it measures only the call";
}

static void check_interval(Check *check, const Event *event)
{
    const Interval *interval = event->interval;
    Bitset queued = work_inside(check->trace, interval);
    Bitset missed = bitset_minus(check->scratch, queued, interval->stop->timeline.done);
    Bitset finished = bitset_minus(check->scratch, queued, missed);
    const Work *work = most_telling(check, missed);
    if (!work || !is_measurement(interval) || is_tail_of_a_pipeline(check, work, finished) ||
        is_negligible(check, interval, missed) || measures_enqueue_cost(check, interval, queued))
        return;
    Place stop = stop_place(interval);
    Finding *finding = report(check, stop.site, "timer stops while %s is still running, so %s",
                              describe_work(check, work), consequence(work, finished));
    add_note(check, finding, start_place(interval).site, "timer starts here");
    note_work(check, finding, work, stop, " and returns at once");
    const char *wait = waiting_call(check, missed, stop);
    set_help(check, finding, "call %s before reading the clock, or time with CUDA events", wait);
    if (waiting_call_suffices(check, missed, &interval->stop->timeline) &&
        place_beside(work->place, stop).statement != stop.statement)
        fix_by_inserting_before(check, finding, stop, text_format(check->scratch, "%s;", wait));
}

const Rule timer_misses_work = {
    .name = "timer-misses-work",
    .severity = SEVERITY_WARNING,
    .subject = SUBJECT_TIMING,
    .summary = "a host timer stops while GPU work launched inside the interval is still pending",
    .explanation =
        "A launch, an asynchronous copy, a fill and most library calls return as soon as the work is queued. "
        "A clock read right after them measures the few microseconds of queueing, and the work's real cost "
        "lands on whichever call waits next.\n\n"
        "Wait for the stream or the device before reading the clock, or time with CUDA events.\n\n"
        "The rule stays quiet when anything in between may have waited, when the difference only steers "
        "the program (a time-out, a pause, a time step), when all that a longer phase leaves pending is a "
        "small fill or copy, and when a second interval or event pair measures exactly the same "
        "work to its end, which makes the first a deliberate measure of the cost of queueing.",
    .events = ON(EVENT_INTERVAL),
    .check = check_interval,
};
