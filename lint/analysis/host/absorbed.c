#include "analysis/host/timers.h"

enum {
    MANY_BYTES = 8 << 20, // filling them takes as long as a short kernel
};

// One block with no loop is over in microseconds, which any real work on the host outlasts.
static bool is_surely_over(const Work *work, const Reading *start)
{
    const KernelRun *run = work->run;
    if (!run || work->host_work == start->host_work || !sym_is(run->grid[0], 1) || !sym_is(run->grid[1], 1) ||
        !sym_is(run->grid[2], 1))
        return false;
    vec_each (step, &run->steps)
        if (step->kind == STEP_LOOP_BEGIN)
            return false;
    return true;
}

// Small fills and copies are everywhere, and even large ones are over once the host has done some work.
static bool is_worth_waiting_for(const Work *work, const Reading *start)
{
    if (!takes_gpu_time(work))
        return false;
    if (work_computes(work))
        return !is_surely_over(work, start) && !polls_a_flag(work);
    return bytes_moved(work).high >= MANY_BYTES && work->host_work == start->host_work;
}

static Bitset earlier_work_in(const Trace *trace, const Event *wait, const Interval *interval)
{
    Symbols *s = trace->symbols;
    const Reading *start = interval->start;
    Bitset works = {0};
    if (wait->kind != EVENT_WAIT || !guards_compatible(s, wait->guards, interval->stop->guards) ||
        !guards_compatible(s, wait->guards, start->guards))
        return works;
    bitset_each (id, wait->wait->certain) {
        const Work *work = trace->works.items[id];
        if (bitset_has(start->timeline.issued, id) && is_worth_waiting_for(work, start) &&
            guards_compatible(s, work->guards, start->guards) &&
            guards_compatible(s, work->guards, wait->guards))
            works = bitset_with(trace->arena, works, id);
    }
    return works;
}

static bool does_the_same(const Work *a, const Work *b)
{
    return a->place.site.node == b->place.site.node ||
           (a->run && b->run ? a->run->kernel.function == b->run->kernel.function
                             : a->name && b->name && text_equal(a->name, b->name));
}

// Whether the interval repeats something so often that the earlier work hardly shows. A kernel that
// it does not repeat may take any time.
static bool is_outweighed(const Trace *trace, const Work *earlier, const Interval *interval)
{
    const Loop *around = event_of_reading(trace, interval->start)->loop;
    Bitset timed = work_inside(trace, interval);
    bitset_each (id, timed) {
        const Work *work = trace->works.items[id];
        if ((!work_computes(earlier) || does_the_same(earlier, work)) &&
            runs_far_more_often(event_of_work(trace, work)->loop, event_of_work(trace, earlier)->loop,
                                around))
            return true;
    }
    return false;
}

static bool is_negligible(const Trace *trace, Bitset works, const Interval *interval)
{
    bitset_each (id, works) {
        const Work *work = trace->works.items[id];
        if ((work_computes(work) || bytes_moved(work).low >= MANY_BYTES) &&
            !is_outweighed(trace, work, interval))
            return false;
    }
    return true;
}

static Absorbed undecided_work(const Trace *trace, const Interval *interval)
{
    const Event *start = event_of_reading(trace, interval->start);
    Pending pending = pending_at(trace, start, start->guards);
    const Work *work = most_telling(trace, pending.undecided);
    if (!work || !is_worth_waiting_for(work, interval->start) ||
        grounds_for(trace, &pending, work).certainty != CERTAINTY_UNDECIDED)
        return (Absorbed){0};
    for (size_t i = interval->start->position; i < interval->stop->position; i++) {
        const Event *wait = &trace->events.items[i];
        if (wait->kind == EVENT_WAIT && !wait->wait->is_unseen &&
            guards_compatible(trace->symbols, wait->guards, interval->stop->guards))
            return (Absorbed){work, pending.undecided, wait, .is_undecided = true};
    }
    return (Absorbed){0};
}

Absorbed absorbed_by_timer(const Trace *trace, const Interval *interval)
{
    if (!is_measurement(interval) || times_only_a_wait(trace, interval))
        return (Absorbed){0};
    Absorbed absorbed = {0};
    for (size_t i = interval->start->position; i < interval->stop->position; i++) {
        const Event *wait = &trace->events.items[i];
        Bitset works = earlier_work_in(trace, wait, interval);
        if (bitset_is_empty(works))
            continue;
        absorbed.works = bitset_union(trace->arena, absorbed.works, works);
        if (!absorbed.work || (!work_computes(absorbed.work) && work_computes(most_telling(trace, works)))) {
            absorbed.work = most_telling(trace, works);
            absorbed.wait = wait;
        }
    }
    if (!absorbed.work)
        return undecided_work(trace, interval);
    absorbed.is_negligible = is_negligible(trace, absorbed.works, interval);
    return absorbed;
}
