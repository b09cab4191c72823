#include "rules/rule.h"
#include "wording/work.h"

static void check_exit(Check *check, const Event *event)
{
    Bitset unfinished = timeline_unfinished(check->scratch, &event->timeline);
    bitset_each (id, unfinished) {
        const Work *work = check->trace->works.items[id];
        if (!work->run || !work->run->print.site.node)
            continue;
        Grounds grounds = grounds_at(check->trace, event, work);
        if (grounds.certainty == CERTAINTY_FINISHED || gives_up_on(check, grounds, work))
            continue;
        Place launch = place_beside(work->place, event->place);
        Finding *finding =
            report(check, launch.site, "the program ends without waiting for %s, so what it prints is lost",
                   describe_work(check, work));
        add_note(check, finding, work->run->print.site, "the kernel prints here");
        Site end = event->place.site;
        Node brace = {.span = {end.node->span.file, end.node->span.end - 1, end.node->span.end}};
        bool falls_off = end.node->kind == NODE_BLOCK;
        add_note(check, finding, falls_off ? (Site){end.unit, &brace} : end, "the program ends here");
        note_grounds(check, finding, grounds);
        const char *wait =
            advise_waiting(check, finding, unfinished, event->place, event, "before the program ends");
        if (launch.statement != event->place.statement)
            fix_by_inserting_before(check, finding, event->place, wait);
        return;
    }
}

const Rule sync_exit_pending = {
    .name = "sync-exit-pending",
    .severity = SEVERITY_ERROR,
    .subject = SUBJECT_HOST_ORDER,
    .summary = "the program ends with device printf output pending",
    .explanation =
        "A kernel's `printf` writes to a buffer on the GPU, which the host empties when it waits for the "
        "GPU. Ending the program does not wait, so the output is lost and the kernel seems not to have run.\n\n"
        "Call `cudaDeviceSynchronize()` before returning from `main`.\n\n"
        "The rule stays quiet after a wait, a blocking copy, `cudaFree` or `cudaDeviceReset`, when an exit "
        "handler or a destructor may do one of those, and when the program ends with an error.",
    .events = ON(EVENT_EXIT),
    .check = check_exit,
};
