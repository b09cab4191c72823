// Streams, events, graphs, devices, and the calls that wait.
//
// Roles: p where the new handle goes; q stream; e event; b the earlier event; f flags; g graph;
// c callback; d device; o an output; n a name.
#include "analysis/api/api.h"

#include "analysis/host/timeline.h"

enum {
    STREAM_FLAG_NON_BLOCKING = 1,
    EVENT_FLAG_BLOCKING_SYNC = 1,
    SCHEDULE_BLOCKING_SYNC = 4,
    ERROR_NOT_READY = 600,
};

static const char RECORD[] = "(record)";
static const char BLOCKS[] = "(blocks)";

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
    api_output(w, call, 'p', value_of(stream->address));
    return (Value){0};
}

static Value model_create_event(Walker *w, const Call *call)
{
    const Sym *event = new_object(w, OBJECT_HANDLE, call->place, NULL)->address;
    set_property(w, event, RECORD, constant_value(w, 0));
    set_property(w, event, BLOCKS, constant_value(w, has_flag(call, EVENT_FLAG_BLOCKING_SYNC)));
    api_output(w, call, 'p', value_of(event));
    return (Value){0};
}

static const Work *queue_marker(Walker *w, const Call *call, Bitset after)
{
    Work marker = {
        .kind = WORK_MARKER, .name = callee_name(call->callee), .place = call->place, .after = after};
    marker.stream = stream_of(w, api_argument(call, 'q'));
    return timeline_issue(w, marker);
}

static Value model_record(Walker *w, const Call *call)
{
    const Work *marker = queue_marker(w, call, (Bitset){0});
    set_property(w, api_pointer(w, call, 'e'), RECORD,
                 marker ? value_of(sym_entity(w->symbols, ENTITY_WORK, marker)) : unknown_value(w));
    return (Value){0};
}

static const Sym *record_of(Walker *w, const Call *call, char role)
{
    return get_property(w, api_pointer(w, call, role), RECORD).sym;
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
        timeline_may_drain(w);
    w->state.timeline.blocks_when_waiting = blocked;
    return (Value){0};
}

static Value model_stream_waits_for_event(Walker *w, const Call *call)
{
    const Sym *record = record_of(w, call, 'e');
    const Work *marker = sym_as_entity(record, ENTITY_WORK);
    if (!sym_is(record, 0))
        queue_marker(w, call, marker ? work_with_predecessors(w->arena, marker) : w->state.timeline.issued);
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
        w->state.timeline.done =
            bitset_union(w->arena, w->state.timeline.done, work_with_predecessors(w->arena, marker));
    else if (api_pointer(w, call, 'e'))
        timeline_may_drain(w);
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

static Value model_elapsed(Walker *w, const Call *call)
{
    Value status = polls(call) ? model_query(w, call) : (Value){0};
    Elapsed elapsed = {sym_as_entity(record_of(w, call, 'b'), ENTITY_WORK),
                       sym_as_entity(record_of(w, call, 'e'), ENTITY_WORK), api_argument(call, 'e').site};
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

static Value model_set_device(Walker *w, const Call *call)
{
    const Sym *device = api_argument(call, 'd').value.sym;
    w->state.timeline.device = device ? device : sym_opaque(w->symbols);
    return (Value){0};
}

static Value model_get_device(Walker *w, const Call *call)
{
    api_output(w, call, 'o', value_of(w->state.timeline.device));
    return (Value){0};
}

static Value model_set_flags(Walker *w, const Call *call)
{
    w->state.timeline.blocks_when_waiting = has_flag(call, SCHEDULE_BLOCKING_SYNC);
    return (Value){0};
}

static Value model_create_context(Walker *w, const Call *call)
{
    model_set_flags(w, call);
    model_outputs(w, call);
    return model_set_device(w, call);
}

// From now on a flag or a sleep may be the host's way to wait for the callback.
static Value model_callback(Walker *w, const Call *call)
{
    queue_marker(w, call, (Bitset){0});
    w->has_callback = true;
    w->globals_are_fresh = false;
    const Closure *callback = sym_as_entity(api_argument(call, 'c').value.sym, ENTITY_CLOSURE);
    if (callback && callee_body(callback->callee))
        forget_globals_written_by(w, callback->callee);
    return model_outputs(w, call);
}

Value api_claim_in_stream(Walker *w, const Call *call, const Object *buffer)
{
    Work marker = {.kind = WORK_MARKER, .name = callee_name(call->callee), .place = call->place};
    marker.stream = stream_of(w, call->arguments[call->count - 1]);
    if (buffer)
        vec_push(w->arena, &marker.uses,
                 (Use){buffer, sym_constant(w->symbols, 0), buffer->size, .writes = true});
    timeline_issue(w, marker);
    return (Value){0};
}

// With CUDA_LAUNCH_BLOCKING set, every launch waits.
static Value model_set_environment(Walker *w, const Call *call)
{
    const char *name = api_literal(api_argument(call, 'n').value.sym);
    w->launches_wait |= name && strstr(name, "CUDA_LAUNCH_BLOCKING");
    return (Value){0};
}

static Value model_begin_capture(Walker *w, const Call *call)
{
    w->state.timeline.capture = new_object(w, OBJECT_HANDLE, call->place, NULL)->address;
    return (Value){0};
}

static Value model_end_capture(Walker *w, const Call *call)
{
    const Sym *graph = w->state.timeline.capture;
    w->state.timeline.capture = NULL;
    api_output(w, call, 'p', graph ? value_of(graph) : unknown_value(w));
    return (Value){0};
}

static Value model_instantiate(Walker *w, const Call *call)
{
    api_output(w, call, 'p', api_argument(call, 'g').value);
    return (Value){0};
}

static Value model_launch_graph(Walker *w, const Call *call)
{
    Work work = {.kind = WORK_GRAPH, .name = callee_name(call->callee), .place = call->place};
    work.stream = stream_of(w, api_argument(call, 'q'));
    Uses uses = graph_of(w, api_pointer(w, call, 'g'))->uses;
    vec_each (use, &uses)
        vec_push(w->arena, &work.uses, *use);
    timeline_issue(w, work);
    return (Value){0};
}

enum {
    WAIT = API_CUDA | API_ONLY_WAITS,
};

const Api api_streams[] = {
    {"cudaDeviceSynchronize cudaThreadSynchronize cuCtxSynchronize torch::cuda::synchronize c10::cuda::device_synchronize",
     model_wait_for_device, "", WAIT, 0},
    {"cudaDeviceReset cudaThreadExit cuCtxDestroy cuDevicePrimaryCtxRelease cuDevicePrimaryCtxReset",
     model_wait_for_device, "", API_CUDA | API_NO_CONTEXT, 0},
    {"cudaStreamSynchronize cuStreamSynchronize", model_wait_for_stream, "q", WAIT, 0},
    {"cudaEventSynchronize cuEventSynchronize", model_wait_for_event, "e", WAIT, 0},
    {"cudaStreamQuery cuStreamQuery", model_query, "q", API_GPU, 0},
    {"cudaEventQuery cuEventQuery", model_query, "e", API_GPU, 0},
    {"cudaStreamCreate cudaStreamCreateWithFlags cudaStreamCreateWithPriority cuStreamCreate cuStreamCreateWithPriority",
     model_create_stream, "p|f", API_CUDA, 0},
    {"cudaEventCreate cudaEventCreateWithFlags cuEventCreate", model_create_event, "p|f", API_CUDA, 0},
    {"cudaEventRecord cudaEventRecordWithFlags cuEventRecord cuEventRecordWithFlags", model_record, "e|q",
     API_CUDA, 0},
    {"cudaStreamWaitEvent cuStreamWaitEvent", model_stream_waits_for_event, "qe", API_CUDA, 0},
    {"cudaEventElapsedTime cuEventElapsedTime", model_elapsed, "obe", API_CUDA, 0},
    {"cudaLaunchHostFunc cudaStreamAddCallback cuLaunchHostFunc cuStreamAddCallback", model_callback, "qc",
     API_CUDA, 0},
    {"cudaStreamBeginCapture cudaStreamBeginCaptureToGraph cuStreamBeginCapture", model_begin_capture, "q",
     API_CUDA, 0},
    {"cudaStreamEndCapture cuStreamEndCapture", model_end_capture, "qp", API_CUDA, 0},
    {"cudaGraphInstantiate cudaGraphInstantiateWithFlags cudaGraphInstantiateWithParams cuGraphInstantiate cuGraphInstantiateWithFlags",
     model_instantiate, "pg", API_CUDA, 0},
    {"cudaGraphLaunch cuGraphLaunch", model_launch_graph, "gq", API_CUDA, 0},
    {"setenv putenv _putenv _putenv_s", model_set_environment, "n", 0, 0},
    {"cudaSetDevice", model_set_device, "d", API_CUDA, 0},
    {"cuCtxSetCurrent cuCtxPushCurrent cuCtxPopCurrent", model_set_device, "", API_CUDA, 0},
    {"cuCtxCreate", model_create_context, ".f", API_CUDA, 0},
    {"cudaGetDevice", model_get_device, "o", API_CUDA, 0},
    {"cudaSetDeviceFlags cuCtxSetFlags", model_set_flags, "f", API_CUDA, 0},
    {"cuDevicePrimaryCtxSetFlags", model_set_flags, ".f", API_CUDA, 0},
    {0},
};
