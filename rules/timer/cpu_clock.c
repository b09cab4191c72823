#include "analysis/host/timers.h"
#include "rules/rule.h"

static void check_interval(Check *check, const Event *event)
{
    const Interval *interval = event->interval;
    const Event *wait = sleep_in(check->trace, interval);
    if (!wait)
        return;
    Finding *finding =
        report(check, stop_place(interval).site,
               "'%s' counts CPU time, which stands still while the host sleeps waiting for the GPU",
               interval->stop->clock);
    add_note(check, finding, start_place(interval).site, "timer starts here");
    add_note(check, finding, wait->place.site,
             "'%s' sleeps here, since the program chose blocking synchronization", wait->wait->function);
    set_help(check, finding,
             "use a wall clock such as std::chrono::steady_clock or CLOCK_MONOTONIC, or CUDA events");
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
    .timer_error = TIMER_ERROR_SLEEP,
    .check = check_interval,
};
