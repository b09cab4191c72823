#include "wording/stream.h"

// A marker that uses memory allocates or frees it in a stream's order.
static const char *verb_of(const Work *work, const Use *use, bool is_earlier)
{
    if (work->kind == WORK_MARKER)
        return is_earlier ? "allocating" : "frees";
    if (is_earlier)
        return use->writes ? "writing" : "reading";
    return use->writes ? "writes" : "reads";
}

Finding *report_stream_race(Check *check, const Work *work, StreamRace race)
{
    const Work *earlier = race.earlier;
    bool is_overtaken = bitset_has(work->after, earlier->id);
    bool spans_gpus = work->stream.device != earlier->stream.device;
    const char *stream = describe_stream(check, work->stream);
    const char *other = describe_stream(check, earlier->stream);
    const char *where =
        text_format(check->scratch, "in %s", text_equal(stream, other) ? "another stream" : other);
    if (is_overtaken || spans_gpus)
        where = is_overtaken ? "in the same stream" : "on another GPU";
    Place place = place_beside(work->place, earlier->place);
    Finding *finding =
        report(check, place.site, "%s %s %s in %s while %s may still be %s it %s", describe_work(check, work),
               verb_of(work, race.use, false), describe_buffer(check, work, race.use->object), stream,
               describe_work(check, earlier), verb_of(earlier, race.earlier_use, true), where);
    const char *why = earlier->is_staged
                          ? "; an upload from pageable memory can return before the data has arrived"
                          : ", and nothing orders the two streams";
    note_work(check, finding, earlier, place,
              is_overtaken ? ", and programmatic stream serialization lets the next kernel start early"
                           : why);
    if (is_overtaken)
        set_help(check, finding,
                 "call cudaGridDependencySynchronize() in the kernel before it uses that memory");
    else
        set_help(check, finding,
                 "%s record an event after the first and pass it to cudaStreamWaitEvent before the second",
                 spans_gpus
                     ? "this happens only with several GPUs, whose streams are never ordered with each other:"
                     : "put both in one stream, or");
    return finding;
}

// A helper that takes a stream and was given none is not at fault, nor is a library's code.
static Place place_to_change(const Check *check, const Work *work, IgnoredStream ignored)
{
    const Node *named = work->stream.named.node;
    if (location_of(check, work->place.site).source && (!named || named->kind != NODE_VARIABLE))
        return work->place;
    return ignored.other ? place_beside(work->place, ignored.other->place) : work->at_hand->place;
}

static const char *advice(const Work *work)
{
    if (work->has_handle)
        return "give the library's handle";
    if (work->kind == WORK_KERNEL)
        return "launch it in";
    return work->kind != WORK_LIBRARY && !work->stream.named.node ? "use the call's Async form, in"
                                                                  : "pass it";
}

Finding *report_ignored_stream(Check *check, const Work *work, IgnoredStream ignored)
{
    const StreamAtHand *at_hand = work->at_hand;
    Place place = place_to_change(check, work, ignored);
    const char *stream = describe_stream(check, ignored.stream);
    if (at_hand && at_hand->stream.handle == ignored.stream.handle && ignored.stream.kind != STREAM_FRAMEWORK)
        stream = text_format(check->scratch, "stream '%s'", at_hand->variable);
    const char *deed = ignored.operand ? text_format(check->scratch, "uses %s",
                                                     describe_buffer(check, work, ignored.operand->object))
                                       : "records the event";
    const char *rest =
        ignored.other ? text_format(check->scratch, "%s in %s", describe_work(check, ignored.other), stream)
                      : text_format(check->scratch, "the caller's work in %s", stream);
    Finding *finding =
        report(check, place.site, "%s %s in the default stream, which may not be ordered with %s",
               describe_work(check, work), deed, rest);
    Place call = at_hand ? at_hand->place : place;
    if (ignored.other)
        call = place_beside(work->place, ignored.other->place);
    if (call.activation != place.activation)
        add_note(check, finding, call.site, "this call does not hand the stream on");
    if (ignored.other)
        note_work(check, finding, ignored.other, place, ", in a stream that may be non-blocking");
    finding->is_habit = ignored.stream.kind == STREAM_FRAMEWORK && at_hand && at_hand->is_unheard_of;
    set_help(check, finding, "%s %s%s%s", advice(work),
             ignored.stream.kind == STREAM_FRAMEWORK ? "at::cuda::getCurrentCUDAStream()" : stream,
             work->is_blocking && work->kind == WORK_COPY && !work->is_trailing ? ", and wait for that stream"
                                                                                : "",
             finding->is_habit ? "; the same goes for all of this file's work on tensors" : "");
    return finding;
}
