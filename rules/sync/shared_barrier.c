#include "fix/barrier.h"
#include "rules/rule.h"
#include "wording/buffer.h"
#include "wording/witness.h"

static void advise(Check *check, Finding *finding, const Witness *race)
{
    bool is_one_statement = place_beside(race->first.place, race->second.place).statement ==
                                place_beside(race->second.place, race->first.place).statement &&
                            !race->loop.site.node;
    if (race->is_contended)
        set_help(
            check, finding,
            "several threads update one element: let one of them do it, use an atomic, or give each its own");
    else if (is_one_statement)
        set_help(
            check, finding,
            "let only the threads with a part to add take the step, or read into a variable, wait at a barrier, and then write");
    else if (race->harm != HARM_CERTAIN)
        set_help(
            check, finding,
            "the threads of a warp do not run in lockstep: put __syncwarp() or __syncthreads() between the two");
    else
        set_help(check, finding, "call __syncthreads() %s, where every thread of the block reaches it",
                 race->loop.site.node ? "between one trip and the next" : "between the two");
}

static void check_kernel(Check *check, const Event *event)
{
    each_witness (race, check, WITNESS_SHARED_RACE) {
        Finding *finding = report_race(
            check, race, text_format(check->scratch, "shared %s", array_text(check, race, "memory")));
        advise(check, finding, race);
        Place gap = place_for_barrier(race, event->run);
        if (gap.statement)
            fix_by_inserting_before(check, finding, gap, "__syncthreads();");
    }
    each_witness (use, check, WITNESS_EARLY_PHASE) {
        const char *initialiser = thread_text(check, use, use->first);
        Finding *finding =
            report_witness(check, use, "%s uses a barrier that %s may not have initialised yet",
                           thread_text(check, use, use->second), initialiser);
        add_note(check, finding, own_site(check, use->first.place), "%s initialises it here", initialiser);
        set_help(check, finding, "a fence makes nobody wait: call __syncthreads() after the initialisation");
    }
}

const Rule sync_shared_barrier = {
    .name = "sync-shared-barrier",
    .severity = SEVERITY_ERROR,
    .subject = SUBJECT_THREAD_ORDER,
    .summary = "threads exchange data through shared memory with no barrier between",
    .explanation =
        "The threads of a block run in no fixed order, and since Volta that holds within a warp too. When one "
        "thread writes an element of shared memory and another reads or writes it, only a barrier between the "
        "two decides which comes first. The usual omissions are the barrier after a tile is loaded or cleared, "
        "the second one of a tile loop, which keeps the next tile from overwriting the one in use, and those "
        "between the last steps of a reduction. An mbarrier or a `cuda::barrier` needs one too, between its "
        "initialisation and its first use. `volatile` and `__threadfence_block()` make nobody wait.\n\n"
        "Put `__syncthreads()` between the two accesses, or `__syncwarp()` if both threads are in one warp.\n\n"
        "The rule reports only when it finds two threads and an element that they both reach. It is an error between "
        "warps, and a warning within one; `v[t] += v[t + 16]` between two `__syncwarp()` is pedantic, and so is a write after a read with a shuffle between. It stays quiet on a thread's own slot, atomics against atomics, stores of "
        "equal values, reads whose result is dropped, two indices that both come from data, and what a lock guards.",
    .needs_no_walk = true,
    .events = ON(EVENT_KERNEL),
    .check = check_kernel,
};
