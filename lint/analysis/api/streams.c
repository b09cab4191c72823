// Streams, events, and the calls that wait.
//
// Roles: p where the new handle goes; q stream; e event; b the earlier event; f flags; c callback;
// o an output.
#include "analysis/api/api.h"

#include "analysis/host/timeline.h"

enum {
    STREAM_FLAG_NON_BLOCKING = 1,
    EVENT_FLAG_BLOCKING_SYNC = 1,
    EVENT_FLAG_DISABLE_TIMING = 2,
    ERROR_NOT_READY = 600,
};

static const char RECORD[] = "(record)";
static const char BLOCKS[] = "(blocks)";
static const char KEEPS_NO_TIME[] = "(keeps no time)";

static bool has_flag(const Call *call, int64_t flag)
{
    const Sym *flags = api_argument(call, 'f').value.sym;
    return sym_is_constant(flags) && (flags->constant & flag);
}

static Value model_create_stream(Walker *w, const Call *call)
{
    Object *stream = new_object(w, OBJECT_STREAM, call->place, NULL);
    const Sym *flags = api_argument(call, 'f').value.sym;
    stream->device = w->state.timeline.device;
    if (flags && !sym_is_constant(flags))
        stream->flags |= OBJECT_UNKNOWN_FLAGS;
    if (has_flag(call, STREAM_FLAG_NON_BLOCKING))
        stream->flags |= OBJECT_NON_BLOCKING;
    w->has_blocking_stream |= !(stream->flags & OBJECT_NON_BLOCKING);
    api_output(w, call, 'p', value_of(stream->address));
    return (Value){0};
}

static bool creates_blocking_stream(const Node *call)
{
    const Node *flags = call->child_count > 1 ? child(call, 1) : NULL;
    return !flags || (flags->kind == NODE_INTEGER && !(flags->value & STREAM_FLAG_NON_BLOCKING));
}

bool creates_only_blocking_streams(Summaries *summaries)
{
    if (summaries->creates_only_blocking_streams)
        return *summaries->creates_only_blocking_streams;
    size_t count = 0;
    size_t blocking = 0;
    vec_each (unit, &summaries->program->units) {
        vec_each (node, &(*unit)->nodes) {
            const Api *api =
                node->kind == NODE_CALL ? summaries_resolve(summaries, *unit, node->ref).api : NULL;
            if (api && api->model == model_create_stream) {
                count++;
                blocking += creates_blocking_stream(node);
            }
        }
    }
    summaries->creates_only_blocking_streams = arena_new(summaries->arena, bool, count &&count == blocking);
    return count && count == blocking;
}

static Value model_destroy_stream(Walker *w, const Call *call)
{
    emit(w, (Event){EVENT_STREAM_END, call->place, .handle = api_pointer(w, call, 'q')});
    return (Value){0};
}

static Value model_create_event(Walker *w, const Call *call)
{
    const Sym *event = new_object(w, OBJECT_HANDLE, call->place, NULL)->address;
    set_property(w, event, RECORD, constant_value(w, 0));
    set_property(w, event, BLOCKS, constant_value(w, has_flag(call, EVENT_FLAG_BLOCKING_SYNC)));
    set_property(w, event, KEEPS_NO_TIME, constant_value(w, has_flag(call, EVENT_FLAG_DISABLE_TIMING)));
    api_output(w, call, 'p', value_of(event));
    return (Value){0};
}

static Work marker_of(Walker *w, const Call *call, Bitset after)
{
    Argument stream = strchr(call->api->roles, 'q') ? api_argument(call, 'q') : api_stream_argument(call);
    Work marker = api_work(w, call, WORK_MARKER, stream_of(w, stream));
    marker.after = after;
    return marker;
}

static void queue_marker(Walker *w, const Call *call, Bitset after)
{
    timeline_issue(w, marker_of(w, call, after));
}

static void queue_gate(Walker *w, const Call *call, Bitset after)
{
    Work gate = marker_of(w, call, after);
    gate.may_await_host = true;
    timeline_issue(w, gate);
}

// It changes no data, but takes its turn in the stream, and in the legacy stream it orders the others.
static Value model_take_a_turn(Walker *w, const Call *call)
{
    queue_marker(w, call, (Bitset){0});
    return model_outputs(w, call);
}

// What sets the semaphore or the word is out of sight, so any work may come before.
static Value model_stream_waits_for_signal(Walker *w, const Call *call)
{
    queue_gate(w, call, w->state.timeline.issued);
    w->state.timeline.is_level_with_the_caller = true;
    return (Value){0};
}

void api_record_event(Walker *w, const Call *call, const Sym *event, Stream stream)
{
    Work record = api_work(w, call, WORK_MARKER, stream);
    record.recorded = event;
    const Work *marker = timeline_issue(w, record);
    set_property(w, event, RECORD,
                 marker ? value_of(sym_entity(w->symbols, ENTITY_WORK, marker)) : unknown_value(w));
}

static Value model_record(Walker *w, const Call *call)
{
    api_record_event(w, call, api_pointer(w, call, 'e'), stream_of(w, api_argument(call, 'q')));
    return (Value){0};
}

static const Sym *record_of(Walker *w, const Call *call, char role)
{
    return get_property(w, api_pointer(w, call, role), RECORD).sym;
}

// All that an event whose record the walk has lost may stand for. It may be any other that was recorded,
// but not one from before the walk began: that holds none of the walk's work.
static Bitset work_behind_unknown_event(Walker *w, const Sym *event)
{
    const Timeline *timeline = &w->state.timeline;
    if (w->has_graph)
        return timeline->issued;
    Bitset works = {0};
    Bitset unfinished = timeline_unfinished(w->arena, timeline);
    bitset_each (id, unfinished) {
        const Work *work = w->trace->works.items[id];
        if (work->recorded && !bitset_has(works, id) && handles_may_be_same(w, work->recorded, event))
            works = bitset_union(w->arena, works, work_with_predecessors(w->arena, work));
    }
    // Code out of sight may have recorded it too.
    return bitset_union(w->arena, works, timeline->done);
}

static Value model_wait_for_event(Walker *w, const Call *call)
{
    const Sym *record = record_of(w, call, 'e');
    const Work *marker = sym_as_entity(record, ENTITY_WORK);
    bool blocked = w->state.timeline.blocks_when_waiting;
    w->state.timeline.blocks_when_waiting |=
        sym_is(get_property(w, api_pointer(w, call, 'e'), BLOCKS).sym, 1);
    if (marker)
        timeline_wait_for_work(w, call, marker);
    else if (!sym_is(record, 0))
        timeline_may_finish_all(w, work_behind_unknown_event(w, api_pointer(w, call, 'e')));
    w->state.timeline.blocks_when_waiting = blocked;
    return (Value){0};
}

static Value model_stream_waits_for_event(Walker *w, const Call *call)
{
    const Sym *record = record_of(w, call, 'e');
    const Work *marker = sym_as_entity(record, ENTITY_WORK);
    if (!sym_is(record, 0))
        queue_marker(w, call,
                     marker ? work_with_predecessors(w->arena, marker)
                            : work_behind_unknown_event(w, api_pointer(w, call, 'e')));
    w->state.timeline.is_level_with_the_caller |= sym_is(api_argument(call, 'q').value.sym, 0);
    return (Value){0};
}

// A query whose answer is used may be a polling loop's. One that is thrown away proves nothing.
static Value model_query(Walker *w, const Call *call)
{
    if (call->place.site.node->flags & NODE_DISCARDED)
        return unknown_value(w);
    const Work *marker =
        api_pointer(w, call, 'e') ? sym_as_entity(record_of(w, call, 'e'), ENTITY_WORK) : NULL;
    if (marker)
        timeline_may_finish(w, marker);
    else if (api_pointer(w, call, 'e'))
        timeline_may_finish_all(w, work_behind_unknown_event(w, api_pointer(w, call, 'e')));
    else
        timeline_may_drain_stream(w, stream_of(w, api_argument(call, 'q')));
    return unknown_value(w);
}

static bool mentions_not_ready(const Unit *unit, const Node *node)
{
    for (size_t i = 0; i < node->child_count; i++)
        if (mentions_not_ready(unit, child(node, i)))
            return true;
    return node->kind == NODE_INTEGER && node->value == ERROR_NOT_READY &&
           text_starts_with(unit_string(unit, unit_type(unit, node->type)->name), "cudaError");
}

// In a loop's condition, or where the function deals with "not ready", the call is a query.
static bool polls(const Call *call)
{
    Callee caller = call->place.activation->callee;
    return !(call->place.site.node->flags & NODE_DISCARDED) &&
           ((call->place.statement && call->place.statement->kind == NODE_LOOP) ||
            mentions_not_ready(caller.unit, callee_body(caller)));
}

// Another thread or a graph may record it unseen, and a loop's first trip may ask too early on purpose.
static bool is_never_recorded(Walker *w, const Call *call, char role)
{
    if (!sym_is(record_of(w, call, role), 0) || w->has_graph || w->loop)
        return false;
    const Object *created = object_of(api_pointer(w, call, role));
    vec_each (event, &w->trace->events)
        if (event->kind == EVENT_UNSEEN && !event->unseen->is_copy && event->unseen->may_wait)
            return false;
    return object_is_handle(created);
}

static void note_unusable_event(Walker *w, const Call *call, char role, Elapsed *elapsed)
{
    const Sym *event = api_pointer(w, call, role);
    bool keeps_no_time = sym_is(get_property(w, event, KEEPS_NO_TIME).sym, 1);
    if (!keeps_no_time && !is_never_recorded(w, call, role))
        return;
    elapsed->unusable = api_argument(call, role).site;
    elapsed->unusable_event = object_of(event);
    elapsed->keeps_no_time = keeps_no_time;
}

static Value model_elapsed(Walker *w, const Call *call)
{
    Value status = polls(call) ? model_query(w, call) : (Value){0};
    Elapsed elapsed = {sym_as_entity(record_of(w, call, 'b'), ENTITY_WORK),
                       sym_as_entity(record_of(w, call, 'e'), ENTITY_WORK), api_argument(call, 'b').site,
                       api_argument(call, 'e').site};
    note_unusable_event(w, call, 'e', &elapsed);
    note_unusable_event(w, call, 'b', &elapsed);
    emit(w, (Event){EVENT_ELAPSED, call->place, .elapsed = arena_copy(w->arena, &elapsed, sizeof elapsed)});
    api_output(w, call, 'o', unknown_value(w));
    return status;
}

static Value model_wait_for_stream(Walker *w, const Call *call)
{
    timeline_wait_for_stream(w, call, stream_of(w, api_argument(call, 'q')));
    return (Value){0};
}

Value model_wait_for_device(Walker *w, const Call *call)
{
    timeline_wait_for_device(w, call);
    return (Value){0};
}

// From now on a flag or a sleep may be the host's way to wait for the callback.
static Value model_callback(Walker *w, const Call *call)
{
    queue_gate(w, call, (Bitset){0});
    w->has_callback = true;
    w->globals_are_fresh = false;
    const Closure *callback = sym_as_entity(api_argument(call, 'c').value.sym, ENTITY_CLOSURE);
    if (callback && callee_body(callback->callee))
        forget_globals_written_by(w, callback->callee);
    return model_outputs(w, call);
}

Value api_claim_in_stream(Walker *w, const Call *call, const Object *buffer)
{
    Work marker = api_work(w, call, WORK_MARKER, stream_of(w, call->arguments[call->count - 1]));
    if (buffer) {
        vec_push(w->arena, &marker.uses,
                 (Use){buffer, sym_constant(w->symbols, 0), buffer->size, .writes = true});
        vec_push(w->arena, &marker.operands, (Operand){buffer, true});
    }
    timeline_issue(w, marker);
    return (Value){0};
}

enum {
    WAIT = API_CUDA | API_ONLY_WAITS,
};

const Api api_streams[] = {
    {"cudaDeviceSynchronize cudaThreadSynchronize cuCtxSynchronize torch::cuda::synchronize torch::cuda::device_synchronize",
     model_wait_for_device, "", WAIT, 0},
    {"cudaStreamSynchronize cuStreamSynchronize torch::cuda::CUDAStream::synchronize torch::cuda::stream_synchronize",
     model_wait_for_stream, "q", WAIT, 0},
    {"cudaEventSynchronize cuEventSynchronize torch::cuda::CUDAEvent::synchronize", model_wait_for_event, "e",
     WAIT, 0},
    {"cudaStreamQuery cuStreamQuery torch::cuda::CUDAStream::query", model_query, "q", API_GPU, 0},
    {"cudaEventQuery cuEventQuery torch::cuda::CUDAEvent::query", model_query, "e", API_GPU, 0},
    {"cudaStreamCreate cudaStreamCreateWithFlags cudaStreamCreateWithPriority cuStreamCreate cuStreamCreateWithPriority",
     model_create_stream, "p|f", API_CUDA, 0},
    {"cudaEventCreate cudaEventCreateWithFlags cuEventCreate", model_create_event, "p|f", API_CUDA, 0},
    {"cudaEventRecord cudaEventRecordWithFlags cuEventRecord cuEventRecordWithFlags", model_record, "e|q",
     API_CUDA, 0},
    {"cudaStreamWaitEvent cuStreamWaitEvent", model_stream_waits_for_event, "qe", API_CUDA, 0},
    {"torch::cuda::CUDAEvent::block", model_stream_waits_for_event, "eq", API_CUDA, 0},
    {"cudaEventElapsedTime cuEventElapsedTime", model_elapsed, "obe", API_CUDA, 0},
    {"cudaLaunchHostFunc cudaStreamAddCallback cuLaunchHostFunc cuStreamAddCallback", model_callback, "qc",
     API_CUDA, 0},
    {"cudaStreamDestroy cuStreamDestroy", model_destroy_stream, "q", API_CUDA, 0},
    {"cudaStreamAttachMemAsync cuStreamAttachMemAsync cuStreamWriteValue32 cuStreamWriteValue64",
     model_take_a_turn, "q", API_CUDA, 0},
    // Their stream is the last argument, whose place differs between toolkits.
    {"cudaMemPrefetchAsync cuMemPrefetchAsync cudaMemPrefetchBatchAsync cudaMemDiscardBatchAsync cudaMemDiscardAndPrefetchBatchAsync cudaGraphUpload cuGraphUpload cudaGraphicsMapResources cudaGraphicsUnmapResources cuGraphicsMapResources cuGraphicsUnmapResources cudaSignalExternalSemaphoresAsync",
     model_take_a_turn, "", API_CUDA, 0},
    {"cudaWaitExternalSemaphoresAsync cuStreamWaitValue32 cuStreamWaitValue64", model_stream_waits_for_signal,
     "", API_CUDA, 0},
    {0},
};
