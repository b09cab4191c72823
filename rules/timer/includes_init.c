#include "analysis/host/intervals.h"
#include "rules/rule.h"
#include "wording/work.h"

// A total that takes in the program's own set-up, or that other intervals break down.
static bool times_whole_program(const Check *check, const Interval *interval, const Event *first)
{
    size_t before = interval->start->host_work;
    size_t inside = interval->stop->host_work - before;
    bool opens_main = !before && !start_place(interval).activation->depth && first[1].kind != EVENT_WORK;
    if (opens_main || (inside && inside >= before))
        return true;
    vec_each (event, &check->trace->events) {
        if (event->kind == EVENT_INTERVAL && event->interval != interval &&
            event->interval->start->position >= interval->start->position &&
            event->interval->stop->position <= interval->stop->position)
            return true;
        if (event->kind == EVENT_ELAPSED && event->elapsed->stop &&
            event->elapsed->stop->position < interval->stop->position)
            return true;
    }
    return false;
}

static const Work *timed_work(const Check *check, const Interval *interval)
{
    const Work *copy = NULL;
    bitset_each (id, interval->stop->timeline.issued) {
        const Work *work = check->trace->works.items[id];
        if (work_computes(work))
            return work;
        copy = work->kind == WORK_COPY ? work : copy;
    }
    return copy;
}

static void check_interval(Check *check, const Event *event)
{
    const Interval *interval = event->interval;
    // A first measurement that is never shown is a warm-up.
    if (interval->start->timeline.has_context || !interval->is_shown)
        return;
    const Work *work = timed_work(check, interval);
    const Event *first = &check->trace->events.items[interval->start->position];
    const Event *end = &check->trace->events.items[interval->stop->position];
    while (first < end && (first->kind != EVENT_CONTEXT ||
                           !guards_compatible(check->symbols, first->guards, interval->start->guards)))
        first++;
    if (!work || first == end || times_whole_program(check, interval, first))
        return;
    Place start = start_place(interval);
    Finding *finding = report(
        check, start.site,
        "the timed region holds the program's first CUDA call, so besides %s it measures the creation of the context",
        describe_work(check, work));
    add_note(check, finding, first->place.site, "this first call can take hundreds of milliseconds");
    add_note(check, finding, stop_place(interval).site, "timer stops here");
    set_help(check, finding, "call cudaFree(0) before starting the timer, or run the region once untimed");
}

const Rule timer_includes_init = {
    .name = "timer-includes-init",
    .severity = SEVERITY_WARNING,
    .subject = SUBJECT_TIMING,
    .summary = "the process's first CUDA call falls inside a region that also times a kernel or a copy",
    .explanation =
        "The first CUDA call of a process loads the driver and creates the context, which takes far longer "
        "than most kernels. A region that holds it makes the GPU look slow, however little work it does.\n\n"
        "Create the context first with `cudaFree(0)`, or run the region once before timing it.\n\n"
        "The rule reports only what it can follow from `main`. It stays quiet on a timer around set-up "
        "alone or around the whole program, on a total that other timers break down, and on a first "
        "measurement that is thrown away.",
    .events = ON(EVENT_INTERVAL),
    .check = check_interval,
};
