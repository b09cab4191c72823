#include "analysis/host/timers.h"

static bool is_broken_down(const Trace *trace, const Interval *interval)
{
    vec_each (event, &trace->events) {
        if (event->kind == EVENT_INTERVAL && event->interval != interval &&
            event->interval->start->position >= interval->start->position &&
            event->interval->stop->position <= interval->stop->position)
            return true;
        if (event->kind == EVENT_ELAPSED && event->elapsed->stop &&
            event->elapsed->stop->position > interval->start->position &&
            event->elapsed->stop->position < interval->stop->position)
            return true;
    }
    return false;
}

// A total that takes in the program's own set-up, or that other intervals break down.
static bool times_whole_program(const Trace *trace, const Interval *interval, const Event *first)
{
    size_t before = interval->start->host_work;
    size_t inside = interval->stop->host_work - before;
    bool opens_main = !before && !start_place(interval).activation->depth && first[1].kind != EVENT_WORK;
    return opens_main || (inside && inside >= before) || is_broken_down(trace, interval);
}

// A phase that only allocates and copies, ahead of one that times the computation, is the set-up.
static bool times_the_set_up(const Trace *trace, const Interval *interval, const Work *work,
                             const Event *context)
{
    if (work_computes(work) || context->place.site.node == work->place.site.node)
        return false;
    vec_each (event, &trace->events) {
        const Interval *later = event->kind == EVENT_INTERVAL ? event->interval : NULL;
        const Work *timed = later && later->start->position >= interval->stop->position
                                ? most_telling(trace, work_inside(trace, later))
                                : NULL;
        if (timed && work_computes(timed))
            return true;
    }
    return false;
}

static const Work *timed_work(const Trace *trace, const Interval *interval)
{
    const Work *copy = NULL;
    bitset_each (id, interval->stop->timeline.issued) {
        const Work *work = trace->works.items[id];
        if (work->position < interval->start->position)
            break;
        if (work_computes(work))
            return work;
        copy = work->kind == WORK_COPY ? work : copy;
    }
    return copy;
}

static StartUp context_in(const Trace *trace, const Interval *interval)
{
    const Work *work = interval->start->timeline.has_context ? NULL : timed_work(trace, interval);
    for (size_t i = interval->start->position; work && i < interval->stop->position; i++) {
        const Event *event = &trace->events.items[i];
        if (event->kind != EVENT_CONTEXT ||
            !guards_compatible(trace->symbols, event->guards, interval->start->guards))
            continue;
        if (times_whole_program(trace, interval, event) || times_the_set_up(trace, interval, work, event))
            break;
        return (StartUp){work, start_place(interval), stop_place(interval), event};
    }
    return (StartUp){0};
}

// It is worth a word where it is all that is timed; one slow run among many is not.
static StartUp library_between(const Trace *trace, const Event *start, const Event *stop)
{
    StartUp start_up = {0};
    size_t count = 0;
    for (const Event *event = start; event < stop; event++) {
        if (event->kind != EVENT_WORK || !takes_gpu_time(event->work))
            continue;
        count++;
        if (!start_up.work && event->work->loads_library &&
            guards_compatible(trace->symbols, event->guards, stop->guards))
            start_up = (StartUp){event->work, place_beside(start->place, stop->place),
                                 place_beside(stop->place, start->place), .is_negligible = event->loop};
    }
    start_up.is_negligible |= count > 1;
    return start_up;
}

StartUp start_up_in(const Trace *trace, const Event *measurement)
{
    if (measurement->kind == EVENT_ELAPSED) {
        const Elapsed *pair = measurement->elapsed;
        if (!pair->start || !pair->stop)
            return (StartUp){0};
        return library_between(trace, event_of_work(trace, pair->start), event_of_work(trace, pair->stop));
    }
    const Interval *interval = measurement->interval;
    // A first measurement that is never shown is a warm-up.
    if (!interval->is_shown)
        return (StartUp){0};
    if (!interval->start->timeline.has_context)
        return context_in(trace, interval);
    StartUp start_up = library_between(trace, event_of_reading(trace, interval->start),
                                       event_of_reading(trace, interval->stop));
    bool holds_more = interval->start->host_work != interval->stop->host_work;
    return !start_up.work || holds_more || is_broken_down(trace, interval) ? (StartUp){0} : start_up;
}

static bool sleeps_for_the_gpu(const Trace *trace, const Event *event)
{
    if (event->kind != EVENT_WAIT || !event->timeline.blocks_when_waiting)
        return false;
    const Work *work = most_telling(trace, event->wait->certain);
    return work && work_computes(work);
}

// Beside a wall clock, CPU time is measured to see how busy the host was.
static bool wall_clock_covers(const Trace *trace, size_t position)
{
    vec_each (event, &trace->events)
        if (event->kind == EVENT_INTERVAL && !event->interval->start->is_cpu_time &&
            event->interval->start->position < position && event->interval->stop->position > position)
            return true;
    return false;
}

const Event *sleep_in(const Trace *trace, const Interval *interval)
{
    if (!interval->start->is_cpu_time || !interval->stop->is_cpu_time || !is_measurement(interval))
        return NULL;
    for (size_t i = interval->start->position; i < interval->stop->position; i++)
        if (sleeps_for_the_gpu(trace, &trace->events.items[i]) && !wall_clock_covers(trace, i))
            return &trace->events.items[i];
    return NULL;
}
