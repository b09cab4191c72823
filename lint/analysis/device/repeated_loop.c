#include "analysis/device/repeated_loop.h"

#include "analysis/pitch/sizes.h"

static unsigned place_differs_along(const Kernel *kernel, const Step *step, const Loop *loop)
{
    unsigned axes = differs_along(kernel, step->address);
    for (const Guard *guard = step->guards; guard && guard != loop->guards; guard = guard->outer)
        axes |= differs_along(kernel, guard->condition);
    return axes;
}

static unsigned step_differs_along(const Kernel *kernel, const Step *step, const Loop *loop)
{
    if (step->kind == STEP_OPAQUE || (step->kind == STEP_WARP_BARRIER && kernel->run->reads) ||
        step->is_volatile)
        return VARIES_THREAD | VARIES_BLOCK;
    unsigned axes = place_differs_along(kernel, step, loop) | differs_along(kernel, step->stored);
    if (step->kind == STEP_LOOP_BEGIN) {
        vec_each (variable, &step->loop->variables)
            axes |= differs_along(kernel, (*variable)->sym);
    }
    return axes;
}

static unsigned body_differs_along(const Kernel *kernel, Body body)
{
    unsigned axes = 0;
    for (size_t i = 0; i < body.count && !(axes & VARIES_THREAD); i++)
        axes |= step_differs_along(kernel, &body.items[i], body.loop);
    return axes;
}

// Whether what the loop reads adds up to something that the kernel writes.
static bool reduces(const Kernel *kernel, Body body)
{
    vec_each (variable, &body.loop->variables)
        if (!loop_step(kernel->symbols, *variable) && depends_on_kind((*variable)->b, ATOM_LOAD) &&
            result_of(kernel, *variable))
            return true;
    vec_each (step, &body)
        if (step_writes(step) && step_is_global(step) && depends_on_kind(step->stored, ATOM_LOAD))
            return true;
    return false;
}

// One thread of each block may well fill the block's shared memory, or work out a value for it.
static bool is_wasted(const Kernel *kernel, Body body, unsigned repeaters, unsigned differences)
{
    bool by_whole_blocks = repeaters & VARIES_THREAD;
    if (fills(kernel, body, step_is_global) || (by_whole_blocks && fills(kernel, body, step_is_shared)))
        return by_whole_blocks || !differences;
    return !differences && (by_whole_blocks || sym_is(thread_count(kernel, VARIES_THREAD), 1)) &&
           reduces(kernel, body);
}

// Threads that cooperate may all store one result, and threads that hold a lock take turns.
static bool threads_cooperate(const KernelRun *run)
{
    vec_each (step, &run->steps)
        if (step->kind == STEP_ATOMIC || step_may_synchronize(step) || step->is_volatile)
            return true;
    return false;
}

// Whether all that the loop stores goes to the same elements, whichever thread stores it.
static bool overwrites(const Kernel *kernel, Body body)
{
    vec_each (step, &body)
        if (step_writes(step) && step_is_global(step) && place_differs_along(kernel, step, body.loop))
            return false;
    return fills(kernel, body, step_is_global) && !threads_cooperate(kernel->run);
}

static bool shapes_other_work(const Kernel *kernel, Body body, const Atom *size)
{
    for (int axis = 0; axis < AXES; axis++)
        if (is_made_from(axis_size(kernel->run, axis), size))
            return true;
    vec_each (step, &kernel->run->steps)
        if (step_is_access(step) && !loop_contains(body.loop, step->loop) &&
            (is_made_from(step->address, size) || guards_test(step->guards, size)))
            return true;
    return false;
}

// The threads share out other work, whose size has nothing to do with the loop's: one count for each GPU,
// say.
static bool may_be_short(const Kernel *kernel, Body body, const Sym *trips)
{
    bool shares_work = false;
    vec_each (step, &kernel->run->steps) {
        if (step_writes(step) && loop_contains(body.loop, step->loop))
            return false;
        shares_work |=
            step_writes(step) && step_is_global(step) && (sym_varies(step->address) & VARIES_THREAD);
    }
    sym_each_atom (size, trips)
        if (shapes_other_work(kernel, body, size))
            return false;
    return shares_work && !sym_is_constant(trips);
}

RepeatedLoop find_repeated_loop(const Kernel *kernel)
{
    const KernelRun *run = kernel->run;
    if (run->launches || !follows_all_paths(kernel))
        return (RepeatedLoop){0};
    vec_each (step, &run->steps) {
        const Sym *length = step->kind == STEP_LOOP_BEGIN ? most_trips(kernel->symbols, step->loop) : NULL;
        if (!length || (sym_varies(length) & VARIES_THREAD))
            continue;
        Body body = body_at(kernel, step);
        unsigned differences = body_differs_along(kernel, body);
        bool has_own_values = (differences & VARIES_THREAD) && overwrites(kernel, body);
        differences = has_own_values ? 0 : differences;
        // A kernel that tells only its blocks apart may be meant for blocks of one thread.
        if ((differences & VARIES_THREAD) || (differences && !run->is_launched))
            continue;
        Admission admission = admission_of(kernel, body.loop->guards);
        unsigned repeaters = populated_axes(kernel, ~(admission.pinned | admission.obscure | differences));
        const Sym *trips =
            repeaters && is_wasted(kernel, body, repeaters, differences) ? data_trips(kernel, body) : NULL;
        bool is_counted = run->is_launched && !admission.bounded && !admission.obscure;
        if (trips)
            return (RepeatedLoop){
                body,        trips,          is_counted ? thread_count(kernel, repeaters) : NULL,
                differences, has_own_values, may_be_short(kernel, body, trips)};
    }
    return (RepeatedLoop){0};
}
