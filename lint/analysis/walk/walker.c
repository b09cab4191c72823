// Small services that every part of the walk uses.
#include "analysis/walk/walker.h"

Place here(const Walker *w, const Node *node)
{
    return (Place){{w->frame->unit, node}, w->frame->statement, &w->frame->activation};
}

Place whole_function(Arena *arena, Callee function, Place call)
{
    return (Place){.activation = arena_new(arena, Activation, function, call)};
}

const Type *type_of(const Walker *w, const Node *node)
{
    return unit_type(w->frame->unit, node->type);
}

Value unknown_value(Walker *w)
{
    return value_of(sym_opaque(w->symbols));
}

Value constant_value(Walker *w, int64_t constant)
{
    return value_of(sym_constant(w->symbols, constant));
}

bool is_live(const Walker *w)
{
    return w->state.status == PATH_LIVE;
}

void emit(Walker *w, Event event)
{
    if (!is_live(w))
        return;
    event.guards = w->state.guards;
    event.loop = w->loop;
    event.timeline = w->state.timeline;
    event.memory = w->state.memory;
    vec_push(w->arena, &w->trace->events, event);
}

void emit_step(Walker *w, Step step)
{
    if (!w->run || (!is_live(w) && step.kind != STEP_LOOP_END))
        return;
    step.guards = w->state.guards;
    step.loop = w->loop;
    w->device_epoch += step.kind != STEP_LOAD;
    vec_push(w->arena, &w->run->steps, step);
}
