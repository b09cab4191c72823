// The attributes of a launch that change its order with other work.
#include "analysis/api/api.h"

#include "analysis/host/timeline.h"

enum {
    PROGRAMMATIC_STREAM_SERIALIZATION = 6,
    PROGRAMMATIC_EVENT = 7,
    LAUNCH_COMPLETION_EVENT = 12,
    ATTRIBUTE_SIZE = 72,
    MOST_ATTRIBUTES = 8,
};

// The value of the attribute with that id; it has no `sym` if the launch is not known to have one.
static Value attribute_value(Walker *w, Value configuration, int64_t id)
{
    Symbols *s = w->symbols;
    const Sym *count = refine(w, value_field(s, configuration, "numAttrs").sym);
    const Sym *table = refine(w, value_field(s, configuration, "attrs").sym);
    for (int64_t i = 0; i < count->range.high && i < MOST_ATTRIBUTES; i++) {
        Value attribute = memory_load(s, w->state.memory, sym_offset(s, table, i * ATTRIBUTE_SIZE));
        if (sym_is(value_field(s, attribute, "id").sym, id))
            return value_field(s, attribute, "val");
    }
    return (Value){0};
}

// Code out of sight counts, since it may hold the wait.
static bool may_wait_for_earlier_grid(Walker *w, const Unit *unit, const Node *node, Map *seen)
{
    if (node->kind == NODE_LOST || node->kind == NODE_CALL_INDIRECT ||
        (node->kind == NODE_ASSEMBLY &&
         strstr(unit_string(unit, unit->assemblies.items[node->value].code), "griddepcontrol.wait")))
        return true;
    if (node->kind == NODE_CALL || node->kind == NODE_CONSTRUCT || node->kind == NODE_LAMBDA) {
        Callee callee = summaries_resolve(w->summaries, unit, node->ref).callee;
        const Node *body = callee_body(callee);
        if (!body && (!(callee.function->flags & FUNCTION_LIBRARY) ||
                      text_among(callee_name(callee),
                                 "cudaGridDependencySynchronize cutlass::arch::wait_on_dependent_grids")))
            return true;
        if (body && map_add(w->arena, seen, (const void *)&body, sizeof(const Node *)) &&
            may_wait_for_earlier_grid(w, callee.unit, body, seen))
            return true;
    }
    for (size_t i = 0; i < node->child_count; i++)
        if (may_wait_for_earlier_grid(w, unit, child(node, i), seen))
            return true;
    return false;
}

bool launch_starts_early(Walker *w, Value configuration, Callee kernel)
{
    Value value = attribute_value(w, configuration, PROGRAMMATIC_STREAM_SERIALIZATION);
    const Node *body = callee_body(kernel);
    return value.sym && body &&
           !sym_is(decide(w, value_field(w->symbols, value, "programmaticStreamSerializationAllowed").sym),
                   0) &&
           !may_wait_for_earlier_grid(w, kernel.unit, body, &(Map){0});
}

// Such an event fires before the kernel ends, but what waits for it then waits for the rest itself.
void record_launch_events(Walker *w, const Call *call, Value configuration, Argument stream)
{
    static const struct {
        int64_t id;
        const char *field;
    } events[] = {{PROGRAMMATIC_EVENT, "programmaticEvent"},
                  {LAUNCH_COMPLETION_EVENT, "launchCompletionEvent"}};
    for (size_t i = 0; i < COUNT_OF(events); i++) {
        Value value = attribute_value(w, configuration, events[i].id);
        if (value.sym)
            api_record_event(
                w, call,
                value_field(w->symbols, value_field(w->symbols, value, events[i].field), "event").sym,
                stream_of(w, stream));
    }
}
