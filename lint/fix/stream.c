#include "fix/stream.h"

#include "fix/fix.h"

// An argument that was left out is absent, or an empty stretch at the start of its call.
static bool is_written(const Node *argument)
{
    return argument->kind != NODE_NONE && argument->span.end > argument->span.begin;
}

static bool pass_to_launch(Check *check, Finding *finding, Site launch, const char *stream)
{
    const Node *shared_bytes = child(launch.node, LAUNCH_SHARED_BYTES);
    return fix_by_extending(
        check, finding, launch, ">",
        text_format(check->scratch, is_written(shared_bytes) ? ", %s" : ", 0, %s", stream));
}

// Only where the stream is the first argument left out, or the call has a twin that takes one more.
static bool pass_to_call(Check *check, Finding *finding, const Work *work, const char *stream)
{
    Site call = work->place.site;
    const Node *left_out = child(call.node, 0);
    const Node *end = child(call.node, call.node->child_count);
    while (left_out < end && is_written(left_out))
        left_out++;
    const char *argument = text_format(check->scratch, ", %s", stream);
    if (work->stream.named.node)
        return work->stream.named.node == left_out && fix_by_extending(check, finding, call, ")", argument);
    return work->kind == WORK_FILL && !work->is_blocking && !work->is_driver_call && left_out == end &&
           fix_by_extending(check, finding, call, "(", "Async") &&
           fix_by_extending(check, finding, call, ")", argument);
}

static bool pass_to(Check *check, Finding *finding, const Work *work, Stream wanted)
{
    const StreamAtHand *at_hand = work->at_hand;
    if (!at_hand || at_hand->stream.handle != wanted.handle || !at_hand->expression || work->has_handle)
        return false;
    const Node *named = work->stream.named.node;
    if (named && is_written(named))
        return named->kind == NODE_INTEGER &&
               fix_by_replacing(check, finding, work->stream.named, at_hand->expression);
    if (work->place.site.node->kind == NODE_LAUNCH)
        return pass_to_launch(check, finding, work->place.site, at_hand->expression);
    return work->place.site.node->kind == NODE_CALL &&
           pass_to_call(check, finding, work, at_hand->expression);
}

void fix_by_passing_stream(Check *check, Finding *finding, Stream stream)
{
    vec_each (event, &check->trace->events) {
        bool counts_on_the_null_stream = (event->kind == EVENT_WAIT && event->wait->is_for_null_stream) ||
                                         (event->kind == EVENT_WORK && event->work->stream.is_null &&
                                          !pass_to(check, finding, event->work, stream));
        if (counts_on_the_null_stream) {
            fix_refuse(finding);
            return;
        }
    }
}
