#include "analysis/host/timers.h"
#include "rules/rule.h"
#include "wording/work.h"

static void check_interval(Check *check, const Event *event)
{
    const Interval *interval = event->interval;
    Absorbed absorbed = absorbed_by_timer(check->trace, interval);
    if (!absorbed.work)
        return;
    Place start = start_place(interval);
    Finding *finding =
        report(check, start.site, "timer starts while %s is still running, so the timed region pays for it",
               describe_work(check, absorbed.work));
    Place queued = place_beside(absorbed.work->place, start);
    bool is_from_last_trip =
        queued.activation == start.activation && queued.site.node->span.begin > start.site.node->span.begin;
    note_work(check, finding, absorbed.work, start,
              is_from_last_trip ? " in the previous iteration, and nothing waits for it"
                                : ", and nothing waits for it");
    add_note(check, finding, absorbed.wait->place.site, "'%s' waits for it inside the timed region",
             absorbed.wait->wait->function);
    add_note(check, finding, stop_place(interval).site, "timer stops here");
    if (absorbed.is_negligible)
        make_pedantic(finding);
    if (absorbed.is_undecided)
        make_undecided(finding);
    const char *wait =
        advise_waiting(check, finding, absorbed.works, start, event_of_reading(check->trace, interval->start),
                       "before starting the timer");
    if (queued.statement != start.statement)
        fix_by_inserting_before(check, finding, start, wait);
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
        "It is pedantic when the region repeats its work twenty times for each earlier run, and for a copy or fill of unknown size. "
        "The rule stays quiet when the earlier work is a copy or a fill of under 8 MiB, when the region times CPU "
        "work while the GPU runs, and when it holds nothing but the wait.",
    .events = ON(EVENT_INTERVAL),
    .timer_error = TIMER_ERROR_ABSORBED_WORK,
    .check = check_interval,
};
