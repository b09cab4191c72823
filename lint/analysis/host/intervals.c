#include "analysis/host/intervals.h"

bool is_measurement(const Interval *interval)
{
    return interval->is_shown || !interval->is_internal;
}

bool takes_gpu_time(const Work *work)
{
    bool is_empty_kernel = work->run && !callee_body(work->run->kernel)->child_count;
    return work->kind != WORK_MARKER && !work->is_staged && !is_empty_kernel;
}

Bitset work_between(const Trace *trace, size_t begin, size_t end, const Timeline *timeline,
                    const Guard *guards)
{
    Bitset works = {0};
    bitset_each (id, timeline->issued) {
        const Work *work = trace->works.items[id];
        if (work->position < begin)
            break;
        if (work->position < end && takes_gpu_time(work) &&
            guards_compatible(trace->symbols, work->guards, guards))
            works = bitset_with(trace->arena, works, id);
    }
    return works;
}

Bitset work_inside(const Trace *trace, const Interval *interval)
{
    const Reading *stop = interval->stop;
    return work_between(trace, interval->start->position, stop->position, &stop->timeline, stop->guards);
}

bool times_only_a_wait(const Trace *trace, const Interval *interval)
{
    bool waits = false;
    for (size_t i = interval->start->position; i < interval->stop->position; i++) {
        const Event *event = &trace->events.items[i];
        if ((event->kind == EVENT_WORK && event->work->kind != WORK_MARKER) ||
            (event->kind == EVENT_WAIT && !event->wait->is_explicit))
            return false;
        waits |= event->kind == EVENT_WAIT;
    }
    return waits && interval->start->host_work == interval->stop->host_work;
}

Place start_place(const Interval *interval)
{
    return place_beside(interval->start->place, interval->stop->place);
}

Place stop_place(const Interval *interval)
{
    return place_beside(interval->stop->place, interval->start->place);
}
