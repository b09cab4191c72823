#include "rules/rule.h"
#include "wording/kernel.h"

typedef struct {
    const Loop *loop;
    const Sym *trips;
    const Guard *pinner; // NULL when the launch itself has one thread
} LoneLoop;

static bool has_results(const KernelRun *run)
{
    vec_each (step, &run->steps)
        if (step_writes(step) && step_is_global(step))
            return true;
    return false;
}

// As opposed to a loop that prints as it goes, to show the data.
static bool prints_afterwards(const KernelRun *run, const Loop *loop)
{
    const Node *print = run->print.site.node;
    return print && run->print.activation == loop->place.activation &&
           print->span.begin >= loop->place.site.node->span.end;
}

static unsigned unit_axes(const Kernel *kernel)
{
    Symbols *s = kernel->symbols;
    unsigned axes = 0;
    for (int axis = 0; axis < AXES; axis++)
        if (guards_imply(s, kernel->guards, sym_less(s, axis_size(kernel->run, axis), sym_constant(s, 2))))
            axes |= 1U << axis;
    return axes;
}

// The guards that every access of the loop is under. They may stand inside it, unless the other
// threads have work of their own there, in their registers.
static const Guard *guards_of_work(Body body)
{
    vec_each (variable, &body.loop->variables)
        if ((*variable)->varies & VARIES_GRID & ~sym_varies(body.loop->condition))
            return body.loop->guards;
    const Step *first = NULL;
    const Guard *guards = body.loop->guards;
    vec_each (step, &body) {
        if (step->kind != STEP_LOOP_BEGIN && step->kind != STEP_LOOP_END) {
            guards = first ? guards_common(guards, step->guards) : step->guards;
            first = first ? first : step;
        }
    }
    return guards;
}

// One value for each block is what is left when a parallel reduction is nearly over.
static bool finishes_blocks(const Kernel *kernel, const Sym *trips)
{
    const Sym *blocks = thread_count(kernel, VARIES_BLOCK);
    return !sym_is_constant(blocks) && !sym_is(thread_count(kernel, VARIES_THREAD), 1) &&
           sym_is_constant(sym_subtract(kernel->symbols, trips, blocks));
}

static LoneLoop find_lone_loop(const Kernel *kernel)
{
    const KernelRun *run = kernel->run;
    bool stores_results = has_results(run);
    if (run->launches || (!stores_results && !run->print.site.node))
        return (LoneLoop){0};
    unsigned crowded = (VARIES_THREAD | VARIES_BLOCK) & ~unit_axes(kernel);
    vec_each (step, &run->steps) {
        if (step->kind != STEP_LOOP_BEGIN || (!stores_results && !prints_afterwards(run, step->loop)))
            continue;
        Body body = body_at(kernel, step);
        Admission admission = crowded ? admission_of(kernel, guards_of_work(body)) : (Admission){0};
        // An axis of unknown size that the kernel never reads is taken to be absent.
        unsigned open = crowded & ~admission.pinned;
        if (open &&
            (!admission.pinned || (run->reads & (open | VARIES_UNKNOWN)) || populated_axes(kernel, open)))
            continue;
        const Sym *trips = data_trips(kernel, body);
        if (trips && !finishes_blocks(kernel, trips))
            return (LoneLoop){body.loop, trips, admission.pinner};
    }
    return (LoneLoop){0};
}

bool has_single_thread(const Check *check, const Event *event)
{
    Kernel kernel = kernel_of(check->trace, event);
    return find_lone_loop(&kernel).loop;
}

static void check_kernel(Check *check, const Event *event)
{
    Kernel kernel = kernel_of(check->trace, event);
    LoneLoop lone = find_lone_loop(&kernel);
    if (!lone.loop)
        return;
    const char *name = callee_name(kernel.run->kernel);
    const char *count = lone.loop->trips ? count_text(check, lone.trips, "trips", NULL) : NULL;
    const char *work = count ? text_format(check->scratch, "makes %s", count) : "loops";
    Finding *finding;
    if (lone.pinner) {
        finding = report(check, lone.loop->place.site,
                         "only one thread of kernel '%s' gets to this loop, and %s over the data alone", name,
                         work);
        add_note(check, finding, lone.pinner->place.site, "this keeps the other threads out");
        add_note(check, finding, kernel.launch, "'%s' is launched here", name);
    } else {
        finding = report(check, kernel.launch,
                         "kernel '%s' is launched with one thread, which %s over the data alone", name, work);
        add_note(check, finding, lone.loop->place.site, "the loop is here");
    }
    set_help(check, finding,
             "share the loop among many threads; for a sum, a search or a running total, use a parallel "
             "reduction or scan such as CUB's");
}

const Rule kernel_single_thread = {
    .name = "kernel-single-thread",
    .severity = SEVERITY_WARNING,
    .subject = SUBJECT_WORK_SHARING,
    .summary = "one thread of the whole grid does data-sized work",
    .explanation =
        "A GPU is fast because it runs tens of thousands of threads at once. One of them alone is far "
        "slower than a CPU core, so a loop over the data on one thread gives the right answer hundreds "
        "of times too slowly. It happens with a launch of one thread, and with guards that only one "
        "thread passes, such as `if (index == 0)`, or `if (row < rows)` when there is one row.\n\n"
        "Give each element a thread, or use a grid-stride loop. Sums, searches and running totals have "
        "parallel forms in CUB and Thrust. Work that is serial by nature runs faster on the host.\n\n"
        "A loop is data-sized when it steps through memory for 1,024 trips or more in all, or up to a "
        "size that is not known to be small. The rule stays quiet about setting a flag, finishing a few "
        "values, the remainder of a vectorised loop, spinning, following a chain of links, loops that "
        "print the data, and kernels that launch other kernels.",
    .events = ON(EVENT_KERNEL),
    .check = check_kernel,
};
