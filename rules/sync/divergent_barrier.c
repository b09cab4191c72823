#include "rules/rule.h"
#include "wording/buffer.h"
#include "wording/witness.h"

static const char *const CAUSES[] = {
    [PARTING_BRANCH] = "is under a condition that differs between the threads of a block",
    [PARTING_LOOP] = "is in a loop whose trip count differs between the threads of a block",
    [PARTING_JUMP] = "is skipped by a jump that only some threads of a block take",
    [PARTING_RETURN] = "is skipped by threads that return from this function",
    [PARTING_EXIT] = "is skipped by threads that leave the kernel",
};

static void report_divergence(Check *check, const Witness *witness)
{
    const char *absent = thread_text(check, witness, witness->first);
    const char *array = array_text(check, witness, "shared memory");
    Finding *finding =
        report_witness(check, witness, "block barrier %s%s", CAUSES[witness->parting],
                       witness->reading.site.node
                           ? text_format(check->scratch, ", and their slots of %s are read unwritten", array)
                           : "");
    add_note(check, finding, parting_site(check, witness), "%s%s goes on to the barrier and %s does not",
             witness->address_doubt ? "depending on the input, " : "",
             thread_text(check, witness, witness->second), absent);
    if (witness->reading.site.node)
        add_note(check, finding, own_site(check, witness->reading), "the slot of %s is read here", absent);
    if (witness->reading.site.node)
        set_help(
            check, finding,
            "let every thread fill its slot, with a neutral value if it has no data, and reach the barrier");
    else if (witness->parting == PARTING_LOOP)
        set_help(check, finding,
                 "give every thread the same number of trips, and guard the work inside the loop");
    else
        set_help(check, finding,
                 "put only the work under the condition, and let every thread reach the barrier");
}

static void check_kernel(Check *check, const Event *event)
{
    (void)event;
    each_witness (witness, check, WITNESS_DIVERGENCE)
        report_divergence(check, witness);
    each_witness (witness, check, WITNESS_GRID_SKIPPED) {
        const char *block = position_text(check->scratch, witness->setting->grid, witness->first.block);
        Finding *finding = report_witness(
            check, witness, "%sblock %s never reaches this grid barrier, so the others wait for ever",
            setting_text(check, witness), block);
        set_help(check, finding, "guard only the work, and let every block reach the barrier");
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
        "The rule reports only when it finds two threads of one block that disagree, or two blocks at a grid's barrier. "
        "It is an error if the absent threads go on to another barrier or leave slots unwritten that reach a result, "
        "and a warning if they go on to use shared memory or have just stored what the others read. If they just exit or return from the kernel, today's GPUs let the others through, "
        "and only `--pedantic` reports it. It stays quiet on conditions that all of a block's threads share.",
    .needs_no_walk = true,
    .events = ON(EVENT_KERNEL),
    .check = check_kernel,
};
