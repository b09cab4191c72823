#include "analysis/host/intervals.h"

bool is_measurement(const Interval *interval)
{
    return interval->is_shown || !interval->is_internal;
}

bool takes_gpu_time(const Work *work)
{
    bool is_empty_kernel = work->run && !callee_body(work->run->kernel)->child_count;
    return work->kind != WORK_MARKER && !work->is_staged && !work->may_be_on_host && !is_empty_kernel;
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

const Work *most_telling(const Trace *trace, Bitset works)
{
    const Work *last = NULL;
    bitset_each (id, works) {
        const Work *work = trace->works.items[id];
        if (work_computes(work))
            return work;
        last = last ? last : work;
    }
    return last;
}

Range bytes_moved(const Work *work)
{
    const Sym *size = work->uses.count ? work->uses.items[0].size : NULL;
    return size ? size->range : ANY_RANGE;
}

// Of the loops that `other` does not lie in as well, on another call; 0 if one of them has unknown trips.
static int64_t own_trips(const Loop *loop, const Loop *other, const Loop *around)
{
    enum {
        MOST_TRIPS = 1 << 30,
    };
    int64_t product = 1;
    for (; loop && !loop_contains(loop, around); loop = loop->outer) {
        const Loop *twin = other;
        while (twin && twin->place.site.node != loop->place.site.node)
            twin = twin->outer;
        if (twin && (twin->trips == loop->trips || !sym_is_constant(twin->trips)))
            continue;
        if (!sym_is_constant(loop->trips))
            return 0;
        product *= loop->trips->constant < MOST_TRIPS && product < MOST_TRIPS ? loop->trips->constant : 1;
    }
    return product;
}

bool runs_far_more_often(const Loop *often, const Loop *seldom, const Loop *around)
{
    enum {
        FAR_MORE = 20, // what the rest adds is then 5%
    };
    int64_t many = own_trips(often, seldom, around);
    int64_t few = own_trips(seldom, often, around);
    return many ? few && many / FAR_MORE >= few : few == 1;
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
