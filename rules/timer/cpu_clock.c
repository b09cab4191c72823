#include "analysis/host/intervals.h"
#include "rules/rule.h"

static bool sleeps_for_the_gpu(const Check *check, const Event *event)
{
    if (event->kind != EVENT_WAIT || !event->timeline.blocks_when_waiting)
        return false;
    bitset_each (id, event->wait->certain)
        if (work_computes(check->trace->works.items[id]))
            return true;
    return false;
}

// Beside a wall clock, CPU time is measured to see how busy the host was.
static bool wall_clock_covers(const Check *check, size_t position)
{
    vec_each (event, &check->trace->events)
        if (event->kind == EVENT_INTERVAL && !event->interval->start->is_cpu_time &&
            event->interval->start->position < position && event->interval->stop->position > position)
            return true;
    return false;
}

static void check_interval(Check *check, const Event *event)
{
    const Interval *interval = event->interval;
    if (!interval->start->is_cpu_time || !interval->stop->is_cpu_time || !is_measurement(interval))
        return;
    for (size_t i = interval->start->position; i < interval->stop->position; i++) {
        const Event *wait = &check->trace->events.items[i];
        if (!sleeps_for_the_gpu(check, wait) || wall_clock_covers(check, i))
            continue;
        Finding *finding =
            report(check, stop_place(interval).site,
                   "'%s' counts CPU time, which stands still while the host sleeps waiting for the GPU",
                   interval->stop->clock);
        add_note(check, finding, start_place(interval).site, "timer starts here");
        add_note(check, finding, wait->place.site,
                 "'%s' sleeps here, since the program chose blocking synchronization", wait->wait->function);
        set_help(check, finding,
                 "use a wall clock such as std::chrono::steady_clock or CLOCK_MONOTONIC, or CUDA events");
        return;
    }
}

const Rule timer_cpu_clock = {
    .name = "timer-cpu-clock",
    .severity = SEVERITY_WARNING,
    .subject = SUBJECT_TIMING,
    .summary = "a CPU-time clock such as clock() times a GPU wait under blocking synchronization",
    .explanation =
        "On Linux `clock()`, `getrusage` and `CLOCK_PROCESS_CPUTIME_ID` count the time that the process "
        "runs on a CPU. By default a thread spins while it waits for the GPU, so they happen to advance. "
        "With `cudaDeviceScheduleBlockingSync` or `cudaEventBlockingSync` it sleeps, and they read nearly zero.\n\n"
        "Use a wall clock, or CUDA events.\n\n"
        "The rule stays quiet unless the program chose blocking synchronization, and when a wall clock "
        "times the same wait, since CPU time is then measured on purpose.",
    .events = ON(EVENT_INTERVAL),
    .check = check_interval,
};
