#include "fix/barrier.h"

static bool holds(const Node *node, const Node *part)
{
    for (size_t i = 0; node != part && i < node->child_count; i++)
        if (holds(child(node, i), part))
            return true;
    return node == part;
}

// The outermost statement that holds `second` and not `first`, and lies within `loop` if there is one.
static const Node *statement_between(const Node *node, const Node *first, const Node *second,
                                     const Node *loop)
{
    for (size_t i = 0; i < node->child_count; i++) {
        const Node *inner = child(node, i);
        if (!holds(inner, second))
            continue;
        bool is_statement = node->kind == NODE_BLOCK && !(node->flags & NODE_SCOPELESS);
        if (is_statement && !holds(inner, first) && !holds(inner, loop))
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
    return holds(outer.statement, place_in(place, outer.activation).site.node);
}

Place place_for_barrier(const Race *race, const KernelRun *run)
{
    const Step *later = race->second.step;
    const Activation *kernel = later->place.activation;
    while (kernel->callee.function != run->kernel.function)
        kernel = kernel->call.activation;
    Place place = place_in(later->place, kernel);
    place.statement =
        statement_between(callee_body(run->kernel), place_in(race->first.step->place, kernel).site.node,
                          place.site.node, race->loop ? place_in(race->loop->place, kernel).site.node : NULL);
    place.site.node = place.statement;
    if (!place.statement)
        return place;
    for (const Guard *guard = later->guards; guard; guard = guard->outer)
        if (!is_uniform(guard->condition) && !is_inside(guard->place, place))
            return (Place){0};
    for (const Loop *loop = later->loop; loop; loop = loop->outer)
        if ((loop->leaves_early || !is_uniform(loop->condition)) && !is_inside(loop->place, place))
            return (Place){0};
    return place;
}
