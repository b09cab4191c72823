#include "analysis/host/timeline.h"

#include "analysis/api/api.h"

enum {
    LEGACY_HANDLE = 1,
    PER_THREAD_HANDLE = 2,
    MOST_WORK = 6000,
    WORK_STEPS = 100, // what a piece of work costs the rest of the walk, and the rules
};

Timeline timeline_join(Symbols *s, const Sym *condition, Timeline a, Timeline b)
{
    return (Timeline){
        .issued = bitset_union(s->arena, a.issued, b.issued),
        .done = bitset_union(s->arena, a.done, b.done),
        .device = sym_select(s, condition, a.device, b.device),
        .capture = a.capture ? a.capture : b.capture,
        .has_context = a.has_context || b.has_context,
        .blocks_when_waiting = a.blocks_when_waiting || b.blocks_when_waiting,
    };
}

static const Atom *array_element(const Object *unknown)
{
    return unknown ? sym_atom_of_kind(sym_atom(unknown->address)->a, ATOM_PART) : NULL;
}

// For an unknown element of an array whose known elements are all streams from one call: one of those.
static const Object *sibling_stream(const Object *unknown)
{
    const Atom *element = array_element(unknown);
    const Parts *known = element ? element->entity : NULL;
    const Object *sibling = NULL;
    for (size_t i = 0; known && i < known->count; i++) {
        const Object *stream = object_of(known->items[i].value.sym);
        if (!stream || stream->kind != OBJECT_STREAM ||
            (sibling && (stream->created.site.node != sibling->created.site.node ||
                         stream->flags != sibling->flags || stream->device != sibling->device)))
            return NULL;
        sibling = stream;
    }
    return sibling;
}

Stream stream_of(Walker *w, Argument argument)
{
    Symbols *s = w->symbols;
    const Sym *handle = argument.value.sym ? as_pointer(w, argument.value.sym) : sym_constant(s, 0);
    if (sym_is(handle, 0))
        handle = sym_constant(s, w->frame->unit->flags & UNIT_PER_THREAD_STREAM ? PER_THREAD_HANDLE
                                                                                : LEGACY_HANDLE);
    Stream stream = {STREAM_UNKNOWN, handle, w->state.timeline.device, .named = argument.site};
    const Object *object = object_of(handle);
    stream.is_any = sibling_stream(object);
    if (stream.is_any)
        object = sibling_stream(object);
    if (sym_is(handle, LEGACY_HANDLE) || sym_is(handle, PER_THREAD_HANDLE)) {
        stream.kind = sym_is(handle, LEGACY_HANDLE) ? STREAM_LEGACY : STREAM_PER_THREAD;
    } else if (object && object->kind == OBJECT_STREAM && !(object->flags & OBJECT_UNKNOWN_FLAGS)) {
        stream.kind = object->flags & OBJECT_NON_BLOCKING ? STREAM_NON_BLOCKING : STREAM_BLOCKING;
        stream.device = object->device;
        stream.pool = object->created.site.node;
    }
    return stream;
}

static bool may_be_equal(const Sym *a, const Sym *b)
{
    return a->range.low <= b->range.high && b->range.low <= a->range.high;
}

// `streams[i]` is not `streams[0]` once `i` has moved past it.
static bool may_be_element(Stream any, Stream other)
{
    if (!any.is_any || any.pool != other.pool)
        return false;
    const Atom *element = array_element(object_of(any.handle));
    const Parts *known = element->entity;
    bool is_listed = false;
    for (size_t i = 0; !other.is_any && i < known->count; i++) {
        if (known->items[i].value.sym != other.handle)
            continue;
        if (may_be_equal(known->items[i].key, element->b))
            return true;
        is_listed = true;
    }
    return !is_listed;
}

static bool may_be_same(Stream a, Stream b)
{
    return a.kind == STREAM_UNKNOWN || b.kind == STREAM_UNKNOWN ||
           (a.handle == b.handle && may_be_equal(a.device, b.device)) || may_be_element(a, b) ||
           may_be_element(b, a);
}

static bool legacy_orders(Stream legacy, Stream other)
{
    return legacy.kind == STREAM_LEGACY && other.kind != STREAM_NON_BLOCKING &&
           may_be_equal(legacy.device, other.device);
}

static bool may_be_ordered(Stream earlier, Stream later)
{
    return may_be_same(earlier, later) || legacy_orders(earlier, later) || legacy_orders(later, earlier);
}

// Waiting for an idle created stream does not wait for the legacy stream.
static bool may_drain(Stream earlier, Stream waited)
{
    return may_be_same(earlier, waited) || legacy_orders(waited, earlier);
}

Bitset work_with_predecessors(Arena *arena, const Work *work)
{
    return bitset_with(arena, work->after, work->id);
}

// The pending work in the streams that `relates` picks, with all that it is ordered after.
static Bitset reach(Walker *w, Stream stream, bool (*relates)(Stream, Stream))
{
    Bitset reached = {0};
    Bitset pending = timeline_pending(w->arena, &w->state.timeline);
    bitset_each (id, pending) {
        const Work *work = w->trace->works.items[id];
        if (!bitset_has(reached, id) && relates(work->stream, stream))
            reached = bitset_union(w->arena, reached, work_with_predecessors(w->arena, work));
    }
    return reached;
}

void timeline_use_context(Walker *w, Place place, const char *function)
{
    if (!w->state.timeline.has_context)
        emit(w, (Event){EVENT_CONTEXT, place, .function = function});
    w->state.timeline.has_context = true;
}

Graph *graph_of(Walker *w, const Sym *handle)
{
    const void *key[] = {w->trace, handle};
    MapValue *slot = map_slot(w->arena, &w->interned, (const void *)key, sizeof key);
    if (!slot->pointer)
        slot->pointer = arena_array(w->arena, Graph, 1);
    return slot->pointer;
}

// Streams join a capture through events, so any stream that could have is taken to have.
static bool capture(Walker *w, const Work *work)
{
    if (!w->state.timeline.capture || work->stream.kind == STREAM_LEGACY)
        return false;
    Graph *graph = graph_of(w, w->state.timeline.capture);

    vec_each (use, &work->uses) {
        vec_push(w->arena, &graph->uses, *use);
        vec_last(&graph->uses).is_copied = work->kind == WORK_COPY;
    }
    return true;
}

const Work *timeline_issue(Walker *w, Work work)
{
    Timeline *timeline = &w->state.timeline;
    if (!is_live(w) || capture(w, &work))
        return NULL;
    if (w->trace->works.count >= MOST_WORK) {
        w->trace->cut_short = true;
        timeline_may_drain(w);
        return NULL;
    }
    w->steps_left -= w->steps_left < WORK_STEPS ? w->steps_left : WORK_STEPS;
    work.id = w->trace->works.count;
    work.position = w->trace->events.count;
    work.guards = w->state.guards;
    work.host_work = w->host_work;
    work.after = bitset_union(w->arena, work.after, reach(w, work.stream, may_be_ordered));
    work.alongside = bitset_minus(w->arena, timeline_pending(w->arena, timeline), work.after);
    const Work *issued = arena_copy(w->arena, &work, sizeof work);
    vec_push(w->arena, &w->trace->works, issued);
    emit(w, (Event){EVENT_WORK, work.place, .work = issued});
    timeline->issued = bitset_with(w->arena, timeline->issued, work.id);
    vec_each (use, &work.uses) {
        ((Object *)use->object)->flags |= OBJECT_USED_BY_GPU;
        if (use->writes && !object_is_on_device(use->object) && work.kind != WORK_COPY)
            forget_data(w, use->object);
    }
    if (w->launches_wait)
        timeline_may_drain(w);
    return issued;
}

static bool is_certainly_reached(const Work *work, const Stream *waited)
{
    if (!waited)
        return true;
    if (work->stream.kind == STREAM_UNKNOWN || waited->kind == STREAM_UNKNOWN || waited->is_any ||
        (work->stream.is_any && work->stream.pool == waited->pool))
        return work->stream.handle == waited->handle;
    return work->stream.device == waited->device;
}

static void finish(Walker *w, Bitset works)
{
    w->state.timeline.done = bitset_union(w->arena, w->state.timeline.done, works);
}

// The rest of a blocking upload takes microseconds, so it does not outlast work that was queued later.
static void finish_uploads_before(Walker *w, Bitset works)
{
    size_t last = 0;
    bitset_each (id, works)
        last = id;
    Bitset pending = timeline_pending(w->arena, &w->state.timeline);
    bitset_each (id, pending)
        if (id < last && w->trace->works.items[id]->is_trailing)
            w->state.timeline.done = bitset_with(w->arena, w->state.timeline.done, id);
}

static void wait_for(Walker *w, const Call *call, Bitset works, const Stream *waited)
{
    Bitset certain = bitset_minus(w->arena, works, w->state.timeline.done);
    Bitset candidates = certain;
    bitset_each (id, candidates)
        if (!is_certainly_reached(w->trace->works.items[id], waited))
            certain = bitset_minus(w->arena, certain, bitset_with(w->arena, (Bitset){0}, id));
    const Wait *wait = arena_new(w->arena, Wait, certain, call->api && (call->api->flags & API_ONLY_WAITS),
                                 callee_name(call->callee));
    emit(w, (Event){EVENT_WAIT, call->place, .wait = wait});
    finish(w, works);
    finish_uploads_before(w, works);
}

void timeline_wait_for_stream(Walker *w, const Call *call, Stream stream)
{
    wait_for(w, call, reach(w, stream, may_drain), &stream);
}

static bool on_same_device(Stream earlier, Stream current)
{
    return earlier.kind == STREAM_UNKNOWN || may_be_equal(earlier.device, current.device);
}

void timeline_wait_for_device(Walker *w, const Call *call)
{
    wait_for(w, call, reach(w, stream_of(w, (Argument){0}), on_same_device), NULL);
}

void timeline_wait_for_work(Walker *w, const Call *call, const Work *work)
{
    wait_for(w, call, work_with_predecessors(w->arena, work), &work->stream);
}

void timeline_wait_for_predecessors(Walker *w, const Call *call, const Work *work, bool is_certain)
{
    // Earlier staged copies stay pending too: only the driver's habit has finished them.
    Bitset staged = {0};
    Bitset pending = bitset_minus(w->arena, work->after, w->state.timeline.done);
    bitset_each (id, pending)
        if (w->trace->works.items[id]->is_staged && (call->api->flags & API_ASYNC))
            staged = bitset_with(w->arena, staged, id);
    if (is_certain)
        wait_for(w, call, bitset_minus(w->arena, pending, staged), &work->stream);
    else
        finish(w, bitset_minus(w->arena, pending, staged));
}

void timeline_may_drain_stream(Walker *w, Stream stream)
{
    finish(w, reach(w, stream, may_drain));
}

void timeline_may_drain(Walker *w)
{
    w->state.timeline.done = w->state.timeline.issued;
    w->state.timeline.has_context = true;
}
