#include "analysis/races/races.h"
#include "rules/rule.h"

static const char *cause(const Guard *guard)
{
    switch (guard->kind) {
    case GUARD_LOOP:
        return "is in a loop whose trip count differs between the threads of a block";
    case GUARD_AFTER_JUMP:
        return "is skipped by a jump that only some threads of a block take";
    case GUARD_AFTER_RETURN:
        return "is skipped by threads that return from this function and go on to another barrier";
    default:
        return "is under a condition that differs between the threads of a block";
    }
}

// The test of an `if` or a loop, rather than the whole statement.
static Site condition_site(const Guard *guard)
{
    Site site = guard->place.site;
    bool has_test =
        site.node->kind == NODE_IF || site.node->kind == NODE_LOOP || site.node->kind == NODE_SWITCH;
    if (has_test && child(site.node, 0)->kind != NODE_NONE)
        site.node = child(site.node, 0);
    return site;
}

static void check_kernel(Check *check, const Event *event)
{
    Divergences divergences = find_divergences(check->scratch, check->symbols, event);
    vec_each (divergence, &divergences) {
        const Guard *guard = divergence->guard;
        Place barrier = divergence->barrier->place;
        Place shown = place_beside(barrier, guard->place);
        Finding *finding = report(check, shown.site, "block barrier %s", cause(guard));
        add_note(check, finding, condition_site(guard),
                 "%sthread %s goes on to the barrier and thread %s does not",
                 divergence->needs_some_input ? "depending on the input, " : "", divergence->waiting.name,
                 divergence->absent.name);
        if (shown.site.node != barrier.site.node)
            add_note(check, finding, barrier.site, "the barrier is here");
        if (guard->kind == GUARD_LOOP)
            set_help(check, finding,
                     "give every thread the same number of trips, and guard the work inside the loop");
        else
            set_help(check, finding,
                     "put only the work under the condition, and let every thread reach the barrier");
    }
}

const Rule sync_divergent_barrier = {
    .name = "sync-divergent-barrier",
    .severity = SEVERITY_ERROR,
    .subject = SUBJECT_THREAD_ORDER,
    .summary = "a block barrier is under a condition or loop bound that differs between threads",
    .explanation =
        "`__syncthreads()` and the `sync` of a block or grid must be reached by every thread of the block. Under "
        "a condition on `threadIdx`, or in a loop that some threads leave sooner than others, the behaviour is "
        "undefined: the kernel may hang, pair up with another barrier, or read shared memory that the absent "
        "threads never wrote.\n\n"
        "Keep the condition around the work and move the barrier out of it. In a grid-stride loop, step by the "
        "block's first index, which all its threads share, and test each thread's own index inside.\n\n"
        "The rule reports only when it finds two threads of one block that disagree, using the launch's real "
        "sizes where they are known. So it stays quiet on conditions on `blockIdx`, arguments and values that "
        "all threads read from one place, on bounds that are a multiple of the block's size, on an unknown "
        "number of rows that is dealt out to whole warps, and on threads that return from the kernel before the barrier.",
    .events = ON(EVENT_KERNEL),
    .check = check_kernel,
};
