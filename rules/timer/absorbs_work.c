#include "analysis/host/intervals.h"
#include "rules/rule.h"
#include "wording/work.h"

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

// Fills and copies that are still pending are left out: they are short, and everywhere.
static Bitset computation_pending(const Check *check, const Reading *start)
{
    Bitset works = {0};
    Bitset pending = timeline_pending(check->scratch, &start->timeline);
    bitset_each (id, pending) {
        const Work *work = check->trace->works.items[id];
        if (work_computes(work) && takes_gpu_time(work) && !is_surely_over(work, start) &&
            guards_compatible(check->symbols, work->guards, start->guards))
            works = bitset_with(check->scratch, works, id);
    }
    return works;
}

static const Work *waited_for(const Check *check, const Event *wait, Bitset earlier, const Interval *interval)
{
    if (wait->kind != EVENT_WAIT ||
        !guards_compatible(check->symbols, wait->guards, interval->stop->guards) ||
        !guards_compatible(check->symbols, wait->guards, interval->start->guards))
        return NULL;
    bitset_each (id, earlier) {
        const Work *work = check->trace->works.items[id];
        if (bitset_has(wait->wait->certain, id) &&
            guards_compatible(check->symbols, work->guards, wait->guards))
            return work;
    }
    return NULL;
}

static void report_absorbed(Check *check, const Interval *interval, const Work *work, const Event *wait,
                            Bitset earlier)
{
    Place start = start_place(interval);
    Finding *finding =
        report(check, start.site, "timer starts while %s is still running, so the timed region pays for it",
               describe_work(check, work));
    Place queued = place_beside(work->place, start);
    bool is_from_last_trip =
        queued.activation == start.activation && queued.site.node->span.begin > start.site.node->span.begin;
    note_work(check, finding, work, start,
              is_from_last_trip ? " in the previous iteration, and nothing waits for it"
                                : ", and nothing waits for it");
    add_note(check, finding, wait->place.site, "'%s' waits for it inside the timed region",
             wait->wait->function);
    add_note(check, finding, stop_place(interval).site, "timer stops here");
    const char *call = waiting_call(check, earlier, start);
    set_help(check, finding, "call %s before starting the timer", call);
    if (waiting_call_suffices(check, earlier, &interval->start->timeline) &&
        queued.statement != start.statement)
        fix_by_inserting_before(check, finding, start, text_format(check->scratch, "%s;", call));
}

static void check_interval(Check *check, const Event *event)
{
    const Interval *interval = event->interval;
    Bitset earlier = computation_pending(check, interval->start);
    if (bitset_is_empty(earlier) || !is_measurement(interval) || times_only_a_wait(check->trace, interval))
        return;
    for (size_t i = interval->start->position; i < interval->stop->position; i++) {
        const Event *wait = &check->trace->events.items[i];
        const Work *work = waited_for(check, wait, earlier, interval);
        if (work) {
            report_absorbed(check, interval, work, wait, earlier);
            return;
        }
    }
}

const Rule timer_absorbs_work = {
    .name = "timer-absorbs-work",
    .severity = SEVERITY_WARNING,
    .subject = SUBJECT_TIMING,
    .summary = "a timed region waits for GPU work that was queued before it began",
    .explanation =
        "A blocking copy, a synchronization or a library call that returns a result first waits for all "
        "earlier work in its stream. If a kernel is still running when the timer starts, the timed region "
        "pays for that kernel too. This is why a copy from the GPU can look a thousand times slower than "
        "the copy to it. The work may also be a warm-up, or be left over from the previous iteration.\n\n"
        "Wait for the earlier work before starting the timer.\n\n"
        "The rule stays quiet when the earlier work is only a copy or a fill, when the region times CPU "
        "work while the GPU runs, and when it holds nothing but the wait.",
    .events = ON(EVENT_INTERVAL),
    .check = check_interval,
};
