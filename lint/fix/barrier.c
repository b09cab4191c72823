#include "fix/barrier.h"

// The outermost statement that holds `second` and not `first`, and lies within `loop` if there is one.
static const Node *statement_between(const Node *node, const Node *first, const Node *second,
                                     const Node *loop)
{
    for (size_t i = 0; i < node->child_count; i++) {
        const Node *inner = child(node, i);
        if (!node_holds(inner, second))
            continue;
        bool is_statement = node->kind == NODE_BLOCK && !(node->flags & NODE_SCOPELESS);
        if (is_statement && !node_holds(inner, first) && !node_holds(inner, loop))
            return inner;
        return statement_between(inner, first, second, loop);
    }
    return NULL;
}

static bool is_uniform(const Sym *condition)
{
    return !(sym_varies(condition) & (VARIES_THREAD | VARIES_UNKNOWN));
}

static bool is_inside(Place place, Place outer)
{
    return node_holds(outer.statement, place_in(place, outer.activation).site.node);
}

// The walk knows the conditions for every launch, where the witness has one.
static const Step *step_at(const KernelRun *run, Place place)
{
    vec_each (step, &run->steps) {
        Place at = step->place;
        while (at.activation->callee.function != run->kernel.function)
            at = at.activation->call;
        if (node_holds(place.statement, at.site.node))
            return step;
    }
    return NULL;
}

Place place_for_barrier(const Witness *race, const KernelRun *run)
{
    const Activation *kernel = race->second.place.activation;
    while (kernel->call.activation)
        kernel = kernel->call.activation;
    Place place = place_in(race->second.place, kernel);
    place.statement = statement_between(callee_body(run->kernel),
                                        place_in(race->first.place, kernel).site.node, place.site.node,
                                        race->loop.site.node ? place_in(race->loop, kernel).site.node : NULL);
    place.site.node = place.statement;
    const Step *later = place.statement && !race->is_contended && !run->has_goto ? step_at(run, place) : NULL;
    if (!later)
        return (Place){0};
    for (place.activation = later->place.activation;
         place.activation->callee.function != run->kernel.function;)
        place.activation = place.activation->call.activation;
    for (const Guard *guard = later->guards; guard; guard = guard->outer)
        if (!is_uniform(guard->condition) && !is_inside(guard->place, place))
            return (Place){0};
    for (const Loop *loop = later->loop; loop; loop = loop->outer)
        if ((loop->leaves_early || !is_uniform(loop->condition)) && !is_inside(loop->place, place))
            return (Place){0};
    return place;
}
