#include "analysis/host/timeline.h"

#include "analysis/api/api.h"

enum {
    MOST_WORK = 6000,
    WORK_STEPS = 100, // what a piece of work costs the rest of the walk, and the rules
};

// What `waiter` has waited for and the path on which `condition` holds has not. Two waits in sight,
// each under a condition, are taken to cover all cases between them.
static const SkippedWait *skipped_by(Symbols *s, const Sym *condition, const State *skipper,
                                     const State *waiter)
{
    const Wait *wait = waiter->timeline.last_wait;
    const SkippedWait *earlier = skipper->timeline.skipped;
    if (!wait || wait == skipper->timeline.last_wait ||
        (earlier && !earlier->wait->is_unseen && !wait->is_unseen))
        return NULL;
    if (earlier) {
        if (sym_implies(s, earlier->condition, sym_not(s, condition)))
            return NULL;
        condition = sym_and(s, earlier->condition, condition);
        wait = earlier->wait->is_unseen ? wait : earlier->wait;
    }
    Bitset open = timeline_pending(s->arena, &skipper->timeline);
    open = earlier ? bitset_union(s->arena, open, earlier->works) : open;
    Bitset works = bitset_common(s->arena, open, waiter->timeline.done);
    return bitset_is_empty(works) ? NULL
                                  : arena_new(s->arena, SkippedWait, wait, works, condition,
                                              guards_common(skipper->guards, waiter->guards));
}

static const SkippedWait *join_skipped(Symbols *s, const Sym *condition, const State *a, const State *b)
{
    if (a->timeline.last_wait == b->timeline.last_wait && a->timeline.skipped == b->timeline.skipped)
        return a->timeline.skipped;
    const SkippedWait *skipped = skipped_by(s, condition, a, b);
    return skipped ? skipped : skipped_by(s, sym_not(s, condition), b, a);
}

Timeline timeline_join(Symbols *s, const Sym *condition, const State *a, const State *b)
{
    const Timeline *x = &a->timeline;
    const Timeline *y = &b->timeline;
    const SkippedWait *skipped = join_skipped(s, condition, a, b);
    const Wait *wait_of_one = skipped ? skipped->wait : NULL;
    return (Timeline){
        .issued = bitset_union(s->arena, x->issued, y->issued),
        .done = bitset_union(s->arena, x->done, y->done),
        .waited = bitset_union(s->arena, x->waited, y->waited),
        .last_wait = x->last_wait == y->last_wait ? x->last_wait : wait_of_one,
        .skipped = skipped,
        .device = sym_select(s, condition, x->device, y->device),
        .framework_stream = x->framework_stream == y->framework_stream ? x->framework_stream : sym_opaque(s),
        .capture = x->capture ? x->capture : y->capture,
        .group = x->group ? x->group : y->group,
        .loaded_libraries = x->loaded_libraries | y->loaded_libraries,
        .has_context = x->has_context || y->has_context,
        .is_level_with_the_caller = x->is_level_with_the_caller || y->is_level_with_the_caller,
        .blocks_when_waiting = x->blocks_when_waiting || y->blocks_when_waiting,
    };
}

Bitset work_with_predecessors(Arena *arena, const Work *work)
{
    return bitset_with(arena, work->after, work->id);
}

static Bitset unfinished(Walker *w)
{
    return timeline_unfinished(w->arena, &w->state.timeline);
}

// The unfinished work in the streams that `relates` picks, with all that it is ordered after.
static Bitset reach(Walker *w, Stream stream, StreamRelation *relates)
{
    Bitset reached = {0};
    Bitset candidates = unfinished(w);
    bitset_each (id, candidates) {
        const Work *work = w->trace->works.items[id];
        if (!bitset_has(reached, id) && relates(w, work->stream, stream))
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
        give_up(w->trace, (Place){0}, SUBJECT_TIMING | SUBJECT_HOST_ORDER,
                "it queues more than %d pieces of GPU work, and the later ones are not followed", MOST_WORK);
        timeline_may_drain(w);
        return NULL;
    }
    w->steps_left -= w->steps_left < WORK_STEPS ? w->steps_left : WORK_STEPS;
    w->has_graph |= work.kind == WORK_GRAPH;
    work.id = w->trace->works.count;
    work.position = w->trace->events.count;
    work.guards = w->state.guards;
    work.host_work = w->host_work;
    work.at_hand = work.stream.is_null && !work.is_tensor_operation ? stream_at_hand(w, &work) : NULL;
    w->trace->has_supplied_stream |= work.at_hand || stream_is_supplied(work.stream);
    work.after = bitset_union(w->arena, work.after, reach(w, work.stream, streams_may_be_ordered));
    work.alongside = bitset_minus(w->arena, unfinished(w), work.after);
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
    bool is_vague = work->stream.kind == STREAM_UNKNOWN || waited->kind == STREAM_UNKNOWN ||
                    stream_is_supplied(work->stream) || stream_is_supplied(*waited);
    if (is_vague || waited->is_any || (work->stream.is_any && work->stream.pool == waited->pool))
        return work->stream.handle == waited->handle;
    return work->stream.device == waited->device;
}

// PyTorch's current stream is the default one unless its user has chosen another.
static bool is_usually_the_same(Walker *w, Stream a, Stream b)
{
    (void)w;
    return (a.kind == STREAM_FRAMEWORK && b.kind == STREAM_LEGACY) ||
           (a.kind == STREAM_LEGACY && b.kind == STREAM_FRAMEWORK);
}

static Bitset with_likely_twin(Walker *w, Bitset works, const Stream *waited)
{
    return waited && w->trace->has_supplied_stream
               ? bitset_union(w->arena, works, reach(w, *waited, is_usually_the_same))
               : works;
}

// `waited` is NULL for the whole device.
static void finish(Walker *w, Bitset works, const Stream *waited, const Wait *wait)
{
    Timeline *timeline = &w->state.timeline;
    works = with_likely_twin(w, works, waited);
    timeline->done = bitset_union(w->arena, timeline->done, works);
    timeline->waited = bitset_union(w->arena, timeline->waited, works);
    timeline->last_wait = wait;
    timeline->is_level_with_the_caller |= !waited || !waited->is_null;
    if (!timeline->skipped)
        return;
    SkippedWait rest = *timeline->skipped;
    rest.works = bitset_minus(w->arena, rest.works, works);
    timeline->skipped = bitset_is_empty(rest.works) ? NULL : arena_copy(w->arena, &rest, sizeof rest);
}

// The rest of a blocking upload takes microseconds, so it does not outlast work that was queued later.
static Bitset with_uploads_before(Walker *w, Bitset works)
{
    size_t last = 0;
    bitset_each (id, works)
        last = id;
    Bitset candidates = unfinished(w);
    bitset_each (id, candidates)
        if (id < last && w->trace->works.items[id]->is_trailing)
            works = bitset_with(w->arena, works, id);
    return works;
}

static void wait_for(Walker *w, const Call *call, Bitset works, const Stream *waited)
{
    Bitset candidates = bitset_minus(w->arena, works, w->state.timeline.done);
    Bitset uncertain = {0};
    bitset_each (id, candidates)
        if (!is_certainly_reached(w->trace->works.items[id], waited))
            uncertain = bitset_with(w->arena, uncertain, id);
    const Wait *wait = arena_new(w->arena, Wait, call->place, callee_name(call->callee),
                                 bitset_minus(w->arena, candidates, uncertain),
                                 call->api && (call->api->flags & API_ONLY_WAITS), waited && waited->is_null);
    emit(w, (Event){EVENT_WAIT, call->place, .wait = wait});
    finish(w, with_uploads_before(w, works), waited, wait);
}

void timeline_wait_for_stream(Walker *w, const Call *call, Stream stream)
{
    wait_for(w, call, reach(w, stream, stream_may_be_drained), &stream);
}

void timeline_wait_for_device(Walker *w, const Call *call)
{
    wait_for(w, call, reach(w, stream_of(w, (Argument){0}), streams_may_share_a_device), NULL);
}

void timeline_wait_for_work(Walker *w, const Call *call, const Work *work)
{
    wait_for(w, call, work_with_predecessors(w->arena, work), &work->stream);
}

static void leave_undecided(Walker *w, const Call *call, Bitset works, bool is_copy)
{
    Timeline *timeline = &w->state.timeline;
    if (bitset_is_within(works, timeline->done))
        return;
    emit(w,
         (Event){EVENT_UNSEEN, call->place,
                 .unseen = arena_new(w->arena, Unseen, call->callee, .may_wait = true, .is_copy = is_copy)});
    timeline->done = bitset_union(w->arena, timeline->done, works);
}

void timeline_wait_for_predecessors(Walker *w, const Call *call, const Work *work, bool is_certain)
{
    // Earlier staged copies stay pending too: only the driver's habit has finished them.
    Bitset staged = {0};
    Bitset earlier = bitset_common(w->arena, work->after, unfinished(w));
    bitset_each (id, earlier)
        if (w->trace->works.items[id]->is_staged && !work->is_blocking)
            staged = bitset_with(w->arena, staged, id);
    if (is_certain)
        wait_for(w, call, bitset_minus(w->arena, earlier, staged), &work->stream);
    else
        leave_undecided(w, call, bitset_minus(w->arena, earlier, staged), true);
}

void timeline_may_finish(Walker *w, const Work *work)
{
    finish(w, work_with_predecessors(w->arena, work), &work->stream, NULL);
}

void timeline_may_finish_all(Walker *w, Bitset works)
{
    finish(w, works, NULL, NULL);
}

void timeline_may_drain_stream(Walker *w, Stream stream)
{
    finish(w, reach(w, stream, stream_may_be_drained), &stream, NULL);
}

void timeline_may_drain(Walker *w)
{
    finish(w, w->state.timeline.issued, NULL, NULL);
    w->state.timeline.has_context = true;
    w->state.timeline.loaded_libraries = LIBRARY_ALL;
}

void timeline_pass_unseen_in_stream(Walker *w, const Call *call, Stream stream)
{
    leave_undecided(w, call, reach(w, stream, stream_may_be_drained), false);
}

void timeline_pass_unseen(Walker *w, Place place, Unseen unseen)
{
    Timeline *timeline = &w->state.timeline;
    emit(w, (Event){EVENT_UNSEEN, place, .unseen = arena_copy(w->arena, &unseen, sizeof unseen)});
    timeline->has_context = true;
    if (!unseen.may_wait)
        return;
    timeline->done = timeline->issued;
    timeline->skipped = NULL;
    timeline->last_wait = arena_new(
        w->arena, Wait, place, unseen.callee.function ? callee_name(unseen.callee) : NULL, .is_unseen = true);
    timeline->loaded_libraries = LIBRARY_ALL;
}
