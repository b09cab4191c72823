#include "analysis/device/lone_loop.h"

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

static SearchStep find_link(const Atom *atom, void *context)
{
    if (atom->kind == ATOM_LOAD)
        return is_made_from(atom->a, context) ? SEARCH_FOUND : SEARCH_SKIP;
    return atom->kind == ATOM_LOOP ? SEARCH_SKIP : SEARCH_OPERANDS;
}

// `at = link[at]`: no trip can begin before the one before it has ended.
static bool follows_links(Symbols *s, const Loop *loop)
{
    vec_each (variable, &loop->variables)
        if (!addend_of(s, *variable) && search_atoms((*variable)->b, find_link, *variable))
            return true;
    return false;
}

LoneLoop find_lone_loop(const Kernel *kernel)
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
        if (trips && !finishes_blocks(kernel, trips) && !follows_links(kernel->symbols, body.loop))
            return (LoneLoop){body.loop, trips, admission.pinner};
    }
    return (LoneLoop){0};
}
