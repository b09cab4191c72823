#include "analysis/host/timers.h"
#include "rules/rule.h"
#include "wording/work.h"

static const char *consequence(Missed missed)
{
    if (!missed.is_all)
        return "the time leaves that out";
    return missed.work->kind == WORK_KERNEL ? "it measures only the launch" : "it measures only the call";
}

static void check_unseen_launcher(Check *check, const Interval *interval)
{
    const Event *launcher = unseen_launcher_in(check->trace, interval);
    if (!launcher)
        return;
    const char *name = describe_unseen(check, launcher);
    give_up(check->trace, launcher->place, SUBJECT_TIMING, "%s may leave work running when the timer stops",
            name);
    Finding *finding = report(check, stop_place(interval).site,
                              "timer stops while GPU work is still running, so the time leaves that out");
    add_note(check, finding, start_place(interval).site, "timer starts here");
    add_note(check, finding, launcher->place.site, "%s may have queued it", name);
    set_help(check, finding, "wait for the GPU before reading the clock, or time with CUDA events");
    make_undecided(finding);
}

static void check_interval(Check *check, const Event *event)
{
    const Interval *interval = event->interval;
    Missed missed = missed_by_timer(check->trace, interval);
    if (!missed.work) {
        check_unseen_launcher(check, interval);
        return;
    }
    Place stop = stop_place(interval);
    Finding *finding = report(check, stop.site, "timer stops while %s is still running%s, so %s",
                              describe_work(check, missed.work),
                              whereabouts(missed.work, &interval->stop->timeline), consequence(missed));
    add_note(check, finding, start_place(interval).site, "timer starts here");
    note_work(check, finding, missed.work, stop, " and returns at once");
    note_grounds(check, finding, missed.grounds);
    if (gives_up_on(check, missed.grounds, missed.work))
        make_undecided(finding);
    const char *wait =
        advise_waiting(check, finding, missed.works, stop, event_of_reading(check->trace, interval->stop),
                       "before reading the clock, or time with CUDA events");
    if (place_beside(missed.work->place, stop).statement != stop.statement)
        fix_by_inserting_before(check, finding, stop, wait);
}

const Rule timer_misses_work = {
    .name = "timer-misses-work",
    .severity = SEVERITY_WARNING,
    .subject = SUBJECT_TIMING,
    .summary = "a host timer stops while GPU work launched inside the interval is still pending",
    .explanation =
        "A launch, an asynchronous copy, a fill and most library calls return as soon as the work is queued. "
        "A clock read right after them measures the few microseconds of queueing, and the work's real cost "
        "lands on whichever call waits next.\n\n"
        "Wait for the stream or the device before reading the clock, or time with CUDA events.\n\n"
        "It is pedantic when the program has the wait, under a condition that it may always meet. "
        "The rule stays quiet when anything in between may have waited, when the difference only steers "
        "the program (a time-out, a pause, a time step), when all that a longer phase leaves pending is a "
        "small fill or copy, and when a second interval or event pair measures exactly the same "
        "work to its end, which makes the first a deliberate measure of the cost of queueing.",
    .events = ON(EVENT_INTERVAL),
    .timer_error = TIMER_ERROR_MISSED_WORK,
    .check = check_interval,
};
