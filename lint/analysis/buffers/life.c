#include "analysis/buffers/life.h"

#include "ir/program.h"

static bool is_cuda(Allocator allocator)
{
    return allocator != ALLOCATOR_MALLOC && allocator != ALLOCATOR_NEW;
}

BadRelease judge_release(const Trace *trace, const Release *release)
{
    Pointer pointer = pointer_of(trace->symbols, release->pointer.value.sym);
    const Origin *origin = pointer.object->origin;
    if (is_array_handle(release->pointer.site) && release->allocator != ALLOCATOR_ARRAY)
        return (BadRelease){BAD_RELEASE_FUNCTION, ALLOCATOR_ARRAY};
    if (!origin) {
        bool is_variable = pointer.object->kind == OBJECT_LOCAL || pointer.object->kind == OBJECT_GLOBAL;
        return (BadRelease){is_variable && is_cuda(release->allocator) ? BAD_RELEASE_VARIABLE
                                                                       : BAD_RELEASE_NONE};
    }
    // What the host's own allocators get wrong among themselves is for a C++ linter.
    if (!is_cuda(origin->allocator) && !is_cuda(release->allocator))
        return (BadRelease){0};
    if (origin->allocator != release->allocator)
        return (BadRelease){BAD_RELEASE_FUNCTION, origin->allocator};
    if (sym_is_constant(pointer.offset) && pointer.offset->constant > 0)
        return (BadRelease){BAD_RELEASE_INTERIOR, origin->allocator, pointer.offset->constant};
    return (BadRelease){0};
}

static bool is_released(Symbols *s, const Event *event, const Object *buffer)
{
    const Value *mark = value_find_part(memory_contents(event->memory, buffer), sym_name(s, RELEASED));
    return mark && sym_is(guards_refine(s, event->guards, mark->sym), 1);
}

static const Object *released_buffer(Symbols *s, const Event *event, const Object *wanted)
{
    if (event->kind == EVENT_WORK) {
        vec_each (use, &event->work->uses)
            if ((!wanted || use->object == wanted) && is_released(s, event, use->object))
                return use->object;
        return NULL;
    }
    const Object *buffer = NULL;
    if (event->kind == EVENT_RELEASE)
        buffer = object_of(event->release->pointer.value.sym);
    else if (event->kind == EVENT_TOUCH && event->touch->kind != TOUCH_RELEASE &&
             event->touch->kind != TOUCH_SCOPE_END)
        buffer = event->touch->use.object;
    return buffer && (!wanted || buffer == wanted) && is_released(s, event, buffer) ? buffer : NULL;
}

StaleUse stale_use(const Trace *trace, const Event *event)
{
    StaleUse stale = {released_buffer(trace->symbols, event, NULL)};
    for (const Event *earlier = trace->events.items; stale.buffer && earlier < event; earlier++) {
        if (released_buffer(trace->symbols, earlier, stale.buffer))
            return (StaleUse){0};
        if (earlier->kind == EVENT_RELEASE &&
            object_of(earlier->release->pointer.value.sym) == stale.buffer &&
            guards_compatible(trace->symbols, earlier->guards, event->guards))
            stale.release = earlier;
    }
    bool concerns_cuda =
        stale.release && (event->kind == EVENT_WORK || is_cuda(stale.release->release->allocator));
    return concerns_cuda ? stale : (StaleUse){0};
}

bool is_leaked(const Trace *trace, const Event *allocation)
{
    const Origin *origin = allocation->buffer->origin;
    if (!is_cuda(origin->allocator) || origin->is_kept || origin->may_be_released ||
        !origin->holder->has_returned || callee_is_main(origin->holder->callee))
        return false;
    // Resetting the device releases everything.
    return trace->last_reset <= origin->position;
}

bool is_allocated_once(const Trace *trace, const Event *allocation)
{
    size_t count = 0;
    vec_each (event, &trace->events)
        count += event->kind == EVENT_NEW_BUFFER && event->place.site.node == allocation->place.site.node;
    return callee_is_main(trace->root) && !allocation->loop && count == 1;
}
