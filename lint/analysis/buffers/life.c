#include "analysis/buffers/life.h"

// Where the program has the right function too, some flag chooses between them.
static BadRelease judge_by_slot(const Trace *trace, const Release *release)
{
    const Slot *slot = slot_named_by(trace, release->pointer.site);
    if (!slot || (slot->releasers & 1U << slot->allocator) ||
        (!is_cuda(slot->allocator) && !is_cuda(release->allocator)))
        return (BadRelease){0};
    return (BadRelease){BAD_RELEASE_FUNCTION, slot->allocator, .slot = slot};
}

static bool has_right_alternative(const Trace *trace, const Event *event, const Object *buffer)
{
    vec_each (other, &trace->events)
        if (other->kind == EVENT_RELEASE && other->release->pointer.value.sym == buffer->address &&
            other->release->allocator == buffer->origin->allocator &&
            are_alternatives(trace->symbols, event, other))
            return true;
    return false;
}

BadRelease judge_release(const Trace *trace, const Event *event)
{
    const Release *release = event->release;
    Pointer pointer = pointer_of(trace->symbols, release->pointer.value.sym);
    const Origin *origin = pointer.object->origin;
    if (is_array_handle(release->pointer.site) && release->allocator != ALLOCATOR_ARRAY)
        return (BadRelease){BAD_RELEASE_FUNCTION, ALLOCATOR_ARRAY};
    if (pointer.object->kind == OBJECT_FOREIGN)
        return judge_by_slot(trace, release);
    if (!origin) {
        bool is_variable = pointer.object->kind == OBJECT_LOCAL || pointer.object->kind == OBJECT_GLOBAL;
        return (BadRelease){is_variable && is_cuda(release->allocator) ? BAD_RELEASE_VARIABLE
                                                                       : BAD_RELEASE_NONE};
    }
    // What the host's own allocators get wrong among themselves is for a C++ linter.
    if (!is_cuda(origin->allocator) && !is_cuda(release->allocator))
        return (BadRelease){0};
    if (origin->allocator != release->allocator)
        return (BadRelease){has_right_alternative(trace, event, pointer.object) ? BAD_RELEASE_NONE
                                                                                : BAD_RELEASE_FUNCTION,
                            origin->allocator};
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

// A graph's own allocations and releases happen each time that it is launched.
static bool may_be_renewed_by(const Event *event, const Object *buffer)
{
    return event->kind == EVENT_WORK && event->work->kind == WORK_GRAPH &&
           (buffer->kind == OBJECT_FOREIGN || (buffer->flags & OBJECT_STREAM_ORDERED));
}

StaleUse stale_use(const Trace *trace, const Event *event)
{
    StaleUse stale = {released_buffer(trace->symbols, event, NULL)};
    for (const Event *earlier = trace->events.items; stale.buffer && earlier < event; earlier++) {
        if (released_buffer(trace->symbols, earlier, stale.buffer) ||
            may_be_renewed_by(earlier, stale.buffer))
            return (StaleUse){0};
        if (earlier->kind == EVENT_RELEASE &&
            object_of(earlier->release->pointer.value.sym) == stale.buffer &&
            guards_compatible(trace->symbols, earlier->guards, event->guards))
            stale.release = earlier;
        stale.may_be_reused |=
            stale.release && (earlier->kind == EVENT_NEW_BUFFER || earlier->kind == EVENT_UNSEEN);
    }
    if (stale.release && stale.release->timeline.capture)
        return (StaleUse){0};
    bool concerns_cuda =
        stale.release && (event->kind == EVENT_WORK || is_cuda(stale.release->release->allocator));
    return concerns_cuda ? stale : (StaleUse){0};
}
