#include "analysis/host/timers.h"
#include "rules/rule.h"
#include "wording/work.h"

static Finding *report_context(Check *check, StartUp start_up)
{
    Finding *finding = report(
        check, start_up.start.site,
        "the timed region holds the call that creates the CUDA context, so besides %s it measures that start-up",
        describe_work(check, start_up.work));
    add_note(check, finding, start_up.context->place.site,
             "this first call can take hundreds of milliseconds");
    set_help(check, finding, "call cudaFree(0) before starting the timer, or run the region once untimed");
    return finding;
}

static Finding *report_library(Check *check, StartUp start_up)
{
    Finding *finding = report(
        check, place_beside(start_up.work->place, start_up.start).site,
        "the timed call of %s is its library's first, so the time includes loading the library's kernels",
        describe_work(check, start_up.work));
    add_note(check, finding, start_up.start.site, "timer starts here, with no run before it");
    set_help(check, finding, "run it once before starting the timer");
    finding->measurable.timer_error = TIMER_ERROR_OTHER; // a run does not show when a library loads
    return finding;
}

static void check_measurement(Check *check, const Event *event)
{
    StartUp start_up = start_up_in(check->trace, event);
    if (!start_up.work)
        return;
    Finding *finding = start_up.context ? report_context(check, start_up) : report_library(check, start_up);
    add_note(check, finding, start_up.stop.site, "timer stops here");
    if (start_up.is_negligible)
        make_pedantic(finding);
}

const Rule timer_includes_init = {
    .name = "timer-includes-init",
    .severity = SEVERITY_WARNING,
    .subject = SUBJECT_TIMING,
    .summary = "a region that times a kernel or a copy also holds the start-up of CUDA or of a library",
    .explanation =
        "The first CUDA call of a process loads the driver and creates the context, which takes far longer "
        "than most kernels. A region that holds it makes the GPU look slow, however little work it does. "
        "Asking about the devices creates no context, and `cudaDeviceReset` destroys it. In the same way cuBLAS, cuDNN and cuSPARSE load their kernels when they first compute.\n\n"
        "Create the context first with `cudaFree(0)`, or run the region once before timing it.\n\n"
        "The rule reports only what it can follow from `main`. It stays quiet on a timer around set-up "
        "alone or around the whole program, on a total that other timers break down, and on a first "
        "measurement that is thrown away. A library's first call is pedantic when it is one of several that are timed.",
    .events = ON(EVENT_INTERVAL) | ON(EVENT_ELAPSED),
    .timer_error = TIMER_ERROR_SETUP,
    .check = check_measurement,
};
