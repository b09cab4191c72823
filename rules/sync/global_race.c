#include "rules/rule.h"
#include "wording/buffer.h"
#include "wording/witness.h"

static const char *advice(const Witness *race)
{
    if (race->is_contended)
        return "several threads update one element: use an atomic, or let one of them do it";
    if (race->first.block != race->second.block)
        return "nothing orders the blocks of a kernel: write to another buffer, or do the two in separate kernels";
    return "write to another buffer, or put __syncthreads() between the two if no other block takes part";
}

static void report_one_buffer_twice(Check *check, const Witness *race, Place call)
{
    Finding *finding = report(check, own_site(check, call),
                              "one buffer is passed twice, so the threads of kernel '%s' race on it",
                              callee_name(check->event->run->kernel));
    const Party parties[] = {race->first, race->second};
    for (size_t i = 0; i < COUNT_OF(parties); i++)
        add_note(check, finding, own_site(check, parties[i].place), "%s %s %s here",
                 thread_text(check, race, parties[i]), verb_of(parties[i]),
                 i ? "the same one" : "an element");
    set_help(check, finding, "give the output a buffer of its own");
    if (race->harm != HARM_CERTAIN)
        finding->severity = SEVERITY_WARNING;
}

static void check_kernel(Check *check, const Event *event)
{
    each_witness (race, check, WITNESS_GLOBAL_RACE) {
        Place call = race->has_two_names ? call_passing_twice(event->place) : (Place){0};
        if (call.site.node)
            report_one_buffer_twice(check, race, call);
        else
            set_help(check, report_race(check, race, array_text(check, race, "global memory")), "%s",
                     advice(race));
    }
    each_witness (signal, check, WITNESS_EARLY_SIGNAL) {
        const char *writer = thread_text(check, signal, signal->first);
        Finding *finding = report_witness(
            check, signal, "%s signals that its block is done while %s may still be writing %s",
            thread_text(check, signal, signal->second), writer, array_text(check, signal, "its results"));
        add_note(check, finding, own_site(check, signal->first.place), "%s writes here", writer);
        set_help(check, finding, "a fence makes nobody wait: call __syncthreads() before the signal");
    }
    each_witness (signal, check, WITNESS_UNFENCED) {
        Finding *finding = report_witness(
            check, signal, "another block may see this signal before the write to %s that it announces",
            array_text(check, signal, "global memory"));
        add_note(check, finding, own_site(check, signal->first.place), "%s writes here, and no fence follows",
                 thread_text(check, signal, signal->first));
        set_help(check, finding, "call __threadfence() between the write and the signal");
    }
    each_witness (wait, check, WITNESS_LONE_WAIT) {
        const char *waiter = thread_text(check, wait, wait->first);
        Finding *finding = report_witness(check, wait, "%s reads %s while %s is still waiting for the flag",
                                          thread_text(check, wait, wait->second),
                                          array_text(check, wait, "global memory"), waiter);
        add_note(check, finding, own_site(check, wait->first.place), "only %s waits here", waiter);
        set_help(check, finding, "call __syncthreads() after the wait, so that it holds the whole block");
    }
}

const Rule sync_global_race = {
    .name = "sync-global-race",
    .severity = SEVERITY_ERROR,
    .subject = SUBJECT_THREAD_ORDER,
    .yields_to = "kernel-unused-dimension kernel-serial-loop kernel-overlapping-loop memory-out-of-bounds",
    .summary = "two threads of a kernel reach one element of global memory in no order, and one writes",
    .explanation =
        "Nothing orders the blocks of a kernel, and only a barrier orders the threads of a block. So a stencil or a "
        "reduction that works in place, a sum with `+=`, or a counter that one block resets while others add to it "
        "gives a result that changes from run to run. The same holds when one buffer is passed as input and output, "
        "and when a thread signals, with a flag or a counter, that its block is done before the block's other threads are, or waits for such a signal without them. A flag, a lock or a counter that hands data to another block also needs a `__threadfence()` after the data; its absence is a warning.\n\n"
        "Write to a second buffer, use an atomic, or split the kernel in two.\n\n"
        "The rule reports only when it finds two threads and an element that they both reach, whichever of the unknown "
        "sizes is the larger. It stays quiet on stores of equal values, atomics against atomics, fenced flags and locks, and "
        "indices that come from data, unless one such index is written twice for the whole block. With no launch in sight, what every block does alike is taken to be for one block.",
    .needs_no_walk = true,
    .events = ON(EVENT_KERNEL),
    .check = check_kernel,
};
