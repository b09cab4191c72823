#include "analysis/host/timers.h"

static bool same_work(Bitset a, Bitset b)
{
    return bitset_is_within(a, b) && bitset_is_within(b, a);
}

static bool covers_to_the_end(const Trace *trace, const Interval *other, const Interval *interval,
                              Bitset queued)
{
    if (other->stop->position <= interval->stop->position || !is_measurement(other) ||
        !bitset_is_within(queued, other->stop->timeline.done))
        return false;
    if (other->start->position < interval->stop->position)
        return same_work(work_inside(trace, other), queued);
    // The interval that follows measures the wait on its own.
    const Reading *start = other->start;
    return times_only_a_wait(trace, other) &&
           bitset_is_empty(work_between(trace, interval->stop->position, start->position, &start->timeline,
                                        start->guards));
}

static bool events_cover(const Trace *trace, const Event *event, Bitset queued)
{
    const Elapsed *pair = event->elapsed;
    return pair->start && pair->stop &&
           same_work(work_between(trace, pair->start->position, pair->stop->position, &event->timeline,
                                  event->guards),
                     queued);
}

// With a second measurement of exactly the same work, this one is the cost of queueing it.
static bool measures_enqueue_cost(const Trace *trace, const Interval *interval, Bitset queued)
{
    for (size_t i = interval->start->position; i < trace->events.count; i++) {
        const Event *event = &trace->events.items[i];
        if ((event->kind == EVENT_INTERVAL && covers_to_the_end(trace, event->interval, interval, queued)) ||
            (event->kind == EVENT_ELAPSED && events_cover(trace, event, queued)))
            return true;
    }
    return false;
}

// A loop that keeps up with its copies leaves only the last trip's, which is lost in the total.
static bool is_tail_of_a_pipeline(const Trace *trace, const Work *work, Bitset finished)
{
    bitset_each (id, finished)
        if (!work_computes(work) && trace->works.items[id]->place.site.node == work->place.site.node &&
            trace->works.items[id]->stream.handle == work->stream.handle)
            return true;
    return false;
}

// Clearing a counter at the end of a longer phase takes no time that anyone would miss.
static bool is_negligible(const Trace *trace, const Interval *interval, Bitset missed)
{
    enum {
        FEW_BYTES = 64 << 10,
    };
    bool holds_more = interval->stop->host_work > interval->start->host_work;
    for (size_t i = interval->start->position; i < interval->stop->position; i++) {
        const Event *event = &trace->events.items[i];
        const Work *work = event->kind == EVENT_WORK ? event->work : NULL;
        if (!work || !bitset_has(missed, work->id))
            holds_more |= work && work->kind != WORK_MARKER;
        else if (work_computes(work) || bytes_moved(work).high > FEW_BYTES)
            return false;
    }
    return holds_more;
}

// The surest of what `pending` says of the candidates.
static Missed surest_of(const Trace *trace, const Pending *pending, Bitset candidates)
{
    const Bitset *levels[] = {&pending->plain, &pending->sure, &pending->undecided};
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        Bitset works = bitset_common(trace->arena, candidates, *levels[i]);
        const Work *work = most_telling(trace, works);
        Grounds grounds = work ? grounds_for(trace, pending, work) : (Grounds){CERTAINTY_FINISHED};
        if (grounds.certainty != CERTAINTY_FINISHED)
            return (Missed){work, works, .grounds = grounds};
    }
    return (Missed){0};
}

Missed missed_by_timer(const Trace *trace, const Interval *interval)
{
    Bitset queued = work_inside(trace, interval);
    Pending pending = pending_at(trace, event_of_reading(trace, interval->stop), interval->start->guards);
    Missed missed = surest_of(trace, &pending, queued);
    Bitset finished = bitset_minus(trace->arena, queued, missed.works);
    if (!missed.work || !is_measurement(interval) || is_tail_of_a_pipeline(trace, missed.work, finished) ||
        is_negligible(trace, interval, missed.works) || measures_enqueue_cost(trace, interval, queued))
        return (Missed){0};
    missed.is_all = bitset_is_empty(finished);
    return missed;
}

const Event *unseen_launcher_in(const Trace *trace, const Interval *interval)
{
    for (size_t i = interval->stop->position; is_measurement(interval) && i > interval->start->position;
         i--) {
        const Event *event = &trace->events.items[i];
        if (event->kind == EVENT_WAIT)
            break;
        bool may_launch = (event->kind == EVENT_UNSEEN && event->unseen->takes_gpu_objects) ||
                          (event->kind == EVENT_WORK && event->work->may_be_on_host &&
                           !bitset_has(interval->stop->timeline.done, event->work->id));
        if (may_launch && guards_compatible(trace->symbols, event->guards, interval->stop->guards))
            return event;
    }
    return NULL;
}

static bool is_measured_elsewhere(const Trace *trace, const Work *work)
{
    vec_each (event, &trace->events) {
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
static bool is_meant_to_be_timed(const Trace *trace, const Work *missed, Bitset measured)
{
    bitset_each (id, measured)
        if (trace->works.items[id]->place.site.node == missed->place.site.node)
            return !is_measured_elsewhere(trace, missed);
    return bitset_is_empty(measured);
}

Missed missed_by_events(const Trace *trace, const Event *elapsed)
{
    const Work *start = elapsed->elapsed->start;
    const Work *stop = elapsed->elapsed->stop;
    if (!start || !stop)
        return (Missed){0};
    Bitset between = work_between(trace, start->position, stop->position, &elapsed->timeline, stop->guards);
    Pending pending = pending_at(trace, event_of_work(trace, stop), start->guards);
    Missed missed = surest_of(trace, &pending, bitset_common(trace->arena, between, stop->alongside));
    Bitset measured = bitset_minus(trace->arena, between, missed.works);
    bitset_each (id, missed.works)
        if (is_meant_to_be_timed(trace, trace->works.items[id], measured))
            return (Missed){trace->works.items[id], missed.works, bitset_is_empty(measured), missed.grounds};
    return (Missed){0};
}
