#include "driver/neighbours/call_graph.h"

#include "analysis/api/api.h"
#include "driver/loader.h"

static void add_edge(Arena *arena, Vertex *from, Vertex *to)
{
    if (to->callers.count && vec_last(&to->callers) == from)
        return;
    vec_push(arena, &from->callees, to);
    vec_push(arena, &to->callers, from);
}

static void add_vertices(Arena *arena, const Neighbourhood *neighbourhood, Input *input, CallGraph *graph)
{
    Loader *loader = neighbourhood->loader;
    const Unit *unit = input->unit;
    if (!input->mentions)
        input->mentions = unit_mentions(loader->arena, &loader->api_index, unit);
    for (FunctionId id = 0; id < unit->functions.count; id++) {
        Callee callee = {unit, &unit->functions.items[id]};
        const Api *wrapper = api_of_wrapper(neighbourhood->wrappers, callee_name(callee));
        vec_push(arena, graph,
                 (Vertex){input, id, callee, &input->mentions[id],
                          .traits = wrapper ? traits_of_api(wrapper) : input->mentions[id].traits});
    }
}

static Vertex *vertex_of(const CallGraph *graph, Callee callee)
{
    Vertex *first = graph->items;
    while (first->callee.unit != callee.unit)
        first += first->callee.unit->functions.count;
    return first + (callee.function - callee.unit->functions.items);
}

static void add_edges(const Program *program, const CallGraph *graph, Vertex *vertex)
{
    vec_each (mention, &vertex->mentions->all)
        if (mention->what.function)
            add_edge(program->arena, vertex, vertex_beside(vertex, mention->what.function));
    Rivals rivals = program_rivals(program, vertex->callee.unit, vertex->id);
    vec_each (rival, &rivals)
        add_edge(program->arena, vertex, vertex_of(graph, *rival));
}

static Vertices all_vertices(Arena *arena, const CallGraph *graph)
{
    Vertices all = {0};
    vec_each (vertex, graph)
        vec_push(arena, &all, vertex);
    return all;
}

static void spread_to_callers(Arena *arena, const CallGraph *graph)
{
    for (Vertices changed = all_vertices(arena, graph); changed.count;) {
        const Vertex *vertex = changed.items[--changed.count];
        unsigned traits = vertex->traits & TRAITS_OF_CALLERS;
        vec_each (caller, &vertex->callers) {
            if ((traits & ~(*caller)->traits) || (vertex->leads_home && !(*caller)->leads_home))
                vec_push(arena, &changed, *caller);
            (*caller)->traits |= traits;
            (*caller)->leads_home |= vertex->leads_home;
        }
    }
}

static void spread_to_callees(Arena *arena, const CallGraph *graph)
{
    for (Vertices changed = all_vertices(arena, graph); changed.count;) {
        const Vertex *vertex = changed.items[--changed.count];
        vec_each (callee, &vertex->callees) {
            if (vertex->roles & ~(*callee)->roles)
                vec_push(arena, &changed, *callee);
            (*callee)->roles |= vertex->roles;
        }
    }
}

// The order of the text stands for the order of the calls. A declaration mentions a destructor,
// which runs after all else.
static void mark_timed_calls(Vertex *vertex)
{
    uint32_t first = UINT32_MAX;
    uint32_t last = 0;
    vec_each (mention, &vertex->mentions->all) {
        const Node *node = mention->node;
        if (!(vertex_beside(vertex, mention->what.function)->traits & TRAIT_CLOCK))
            continue;
        uint32_t end = node->kind == NODE_DECLARE ? UINT32_MAX : node->span.begin;
        first = node->span.begin < first ? node->span.begin : first;
        last = end > last ? end : last;
    }
    vec_each (mention, &vertex->mentions->all) {
        Vertex *callee = vertex_beside(vertex, mention->what.function);
        uint32_t at = mention->node->span.begin;
        if ((callee->mentions->traits & TRAIT_CLOCK) || (at > first && at < last))
            callee->roles |= ROLE_TIMED;
    }
}

CallGraph call_graph(const Neighbourhood *neighbourhood, const Program *program)
{
    Arena *arena = program->arena;
    CallGraph graph = {0};
    vec_each (member, &neighbourhood->members)
        if ((*member)->unit)
            add_vertices(arena, neighbourhood, *member, &graph);
    vec_each (vertex, &graph) {
        add_edges(program, &graph, vertex);
        vertex->leads_home = vertex->input == neighbourhood->own && vertex->callee.function->body;
    }
    spread_to_callers(arena, &graph);
    vec_each (vertex, &graph) {
        if (!vertex->leads_home)
            continue;
        vertex->roles |= ROLE_USED | (vertex->traits & TRAIT_ASYNC ? ROLE_ASYNC : 0);
        if (vertex->input == neighbourhood->own) {
            vertex->roles |= ROLE_OWN_USE;
            mark_timed_calls(vertex);
        }
    }
    spread_to_callees(arena, &graph);
    return graph;
}
