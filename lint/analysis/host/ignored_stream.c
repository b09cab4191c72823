#include "analysis/host/stream_races.h"

#include "analysis/host/hazards.h"

// A use of unknown length from the buffer's start may reach any other.
static bool are_both_placed(const Use *a, const Use *b)
{
    return a->start && b->start && (a->size || !sym_is(a->start, 0)) && (b->size || !sym_is(b->start, 0));
}

// Whether all that the two do with the buffer is known, and apart.
static bool keep_apart(const Trace *trace, const Work *a, const Work *b, const Object *buffer)
{
    bool are_known = false;
    vec_each (first, &a->uses) {
        vec_each (second, &b->uses) {
            if (first->object != buffer || second->object != buffer)
                continue;
            if (uses_conflict(trace, first, second) ||
                ((first->writes || second->writes) && !are_both_placed(first, second)))
                return false;
            are_known = true;
        }
    }
    return are_known;
}

static const Operand *shared_operand(const Trace *trace, const Work *work, const Work *other)
{
    vec_each (mine, &work->operands)
        vec_each (theirs, &other->operands)
            if (mine->object == theirs->object && (mine->may_write || theirs->may_write) &&
                !keep_apart(trace, work, other, mine->object))
                return mine;
    return NULL;
}

// An event that orders or tells of the work before it, as opposed to timing it.
static bool is_meant_to_follow(const Trace *trace, const Work *record, const Work *other)
{
    bitset_each (id, record->after)
        if (trace->works.items[id]->kind != WORK_MARKER)
            return false;
    vec_each (event, &trace->events)
        if (event->kind == EVENT_ELAPSED)
            return false;
    return other->id < record->id && other->kind != WORK_MARKER;
}

// Code that has a stream calls much that is out of sight. Only what is called for its effect, or is
// handed something of the GPU's and returns a status, is taken to be a way of waiting.
static const Event *unseen_wait_between(const Event *first, const Event *last)
{
    for (const Event *event = first; event < last; event++) {
        if (event->kind != EVENT_UNSEEN || !event->unseen->may_wait || event->unseen->is_copy)
            continue;
        Site call = event->place.site;
        if (call.node->kind == NODE_LOST || (call.node->flags & NODE_DISCARDED) ||
            (event->unseen->takes_gpu_objects && unit_type(call.unit, call.node->type)->kind == TYPE_INTEGER))
            return event;
    }
    return NULL;
}

static Grounds grounds_between(const Trace *trace, const Work *earlier, const Work *later)
{
    Pending pending = pending_at(trace, event_of_work(trace, later), earlier->guards);
    Grounds grounds = grounds_for(trace, &pending, earlier);
    if (grounds.certainty != CERTAINTY_UNDECIDED)
        return grounds;
    const Event *unseen = unseen_wait_between(event_of_work(trace, earlier), event_of_work(trace, later));
    return (Grounds){unseen ? CERTAINTY_UNDECIDED : CERTAINTY_PLAIN, .unseen = unseen};
}

static bool run_side_by_side(const Trace *trace, const Work *work, const Work *other)
{
    Symbols *s = trace->symbols;
    return (bitset_has(work->alongside, other->id) || bitset_has(other->alongside, work->id)) &&
           guards_compatible(s, work->guards, other->guards) &&
           !guards_imply(s, work->guards, sym_not(s, other->stream.handle));
}

// The surest and then the nearest of the work in supplied streams that it collides with.
static IgnoredStream beside_work(const Trace *trace, const Work *work)
{
    IgnoredStream found = {0};
    vec_each (event, &trace->events) {
        const Work *other = event->kind == EVENT_WORK ? event->work : NULL;
        if (!other || !stream_is_supplied(other->stream) || !run_side_by_side(trace, work, other))
            continue;
        const Operand *operand = shared_operand(trace, work, other);
        if (!operand && !(work->recorded && is_meant_to_follow(trace, work, other)))
            continue;
        bool is_earlier = other->id < work->id;
        Grounds grounds = grounds_between(trace, is_earlier ? other : work, is_earlier ? work : other);
        if (grounds.certainty == CERTAINTY_FINISHED)
            continue;
        if (!found.how || grounds.certainty < found.grounds.certainty ||
            (is_earlier && grounds.certainty == found.grounds.certainty))
            found = (IgnoredStream){IGNORED_BESIDE_WORK, other->stream, operand, other, grounds};
    }
    return found;
}

static bool is_ever_used(const Trace *trace, Stream stream)
{
    vec_each (work, &trace->works)
        if ((*work)->stream.handle == stream.handle)
            return true;
    vec_each (event, &trace->events)
        if (event->kind == EVENT_UNSEEN && event->unseen->takes_stream)
            return true;
    return false;
}

// The caller's own work on its buffers is in the stream that it supplies.
static IgnoredStream beside_the_caller(const Trace *trace, const Event *event)
{
    const Work *work = event->work;
    if (!work->at_hand || event->timeline.is_level_with_the_caller)
        return (IgnoredStream){0};
    Stream stream = work->at_hand->stream;
    vec_each (operand, &work->operands) {
        bool is_tensor = operand->object->flags & OBJECT_TENSOR;
        if (operand->object->kind != OBJECT_FOREIGN && !is_tensor)
            continue;
        // PyTorch goes on to use the tensor in its stream, whatever has been waited for so far.
        if (is_tensor && stream.kind == STREAM_FRAMEWORK)
            return (IgnoredStream){work->at_hand->is_unheard_of ? IGNORED_UNKNOWINGLY : IGNORED_ALTOGETHER,
                                   stream, operand};
        const Event *unseen = unseen_wait_between(trace->events.items, event);
        bool is_given = work->at_hand->is_parameter && !is_ever_used(trace, stream);
        if (unseen && !is_given)
            break;
        return (IgnoredStream){is_given ? IGNORED_ALTOGETHER : IGNORED_FOR_THIS, stream, operand,
                               .grounds = {unseen ? CERTAINTY_UNDECIDED : CERTAINTY_PLAIN, .unseen = unseen}};
    }
    return (IgnoredStream){0};
}

IgnoredStream ignored_stream_of(const Trace *trace, const Event *event)
{
    const Work *work = event->work;
    if (!trace->has_supplied_stream || !work->stream.is_null || work->is_tensor_operation ||
        (!work->operands.count && !work->recorded))
        return (IgnoredStream){0};
    IgnoredStream ignored = beside_work(trace, work);
    return ignored.how ? ignored : beside_the_caller(trace, event);
}
