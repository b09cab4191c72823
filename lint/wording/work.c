#include "wording/work.h"

#include "analysis/walk/summary.h"

const char *describe_work(const Check *check, const Work *work)
{
    switch (work->kind) {
    case WORK_KERNEL:
        return work->name && *work->name ? text_format(check->scratch, "kernel '%s'", work->name)
                                         : "a kernel";
    case WORK_GRAPH:
        return "a graph";
    default:
        return text_format(check->scratch, "'%s'", work->name);
    }
}

const char *describe_stream(const Check *check, Stream stream)
{
    if (stream.kind == STREAM_LEGACY || stream.kind == STREAM_PER_THREAD)
        return stream.kind == STREAM_LEGACY ? "the default stream" : "the per-thread default stream";
    if (stream.kind == STREAM_FRAMEWORK)
        return "PyTorch's current stream";
    const char *name = source_text(check, stream.named);
    const char *kind = stream.kind == STREAM_NON_BLOCKING ? "non-blocking stream" : "stream";
    return name ? text_format(check->scratch, "%s '%s'", kind, name)
                : text_format(check->scratch, "another %s", kind);
}

// A buffer that a class owns is named after that class's field, which tells its user nothing.
const char *describe_buffer(const Check *check, const Work *work, const Object *object)
{
    const char *name = object->name && object->name[0] != '(' ? object->name : NULL;
    vec_each (operand, &work->operands) {
        const char *written = operand->object == object ? source_text(check, operand->named) : NULL;
        if (written && (!name || (operand->named.node->kind != NODE_VARIABLE && !strstr(written, name))))
            return text_format(check->scratch, "'%s'", written);
    }
    return name ? text_format(check->scratch, "'%s'", name) : "the buffer";
}

void note_work(Check *check, Finding *finding, const Work *work, Place beside, const char *what_it_does)
{
    Place call = place_beside(work->place, beside);
    if (call.activation != work->place.activation)
        add_note(check, finding, call.site, "this call queues %s", describe_work(check, work));
    add_note(check, finding, work->place.site, "%s is %s here%s", describe_work(check, work),
             work->kind == WORK_KERNEL || work->kind == WORK_GRAPH ? "launched" : "queued", what_it_does);
}

const char *describe_unseen(const Check *check, const Event *event)
{
    if (event->kind == EVENT_WORK)
        return describe_work(check, event->work);
    Callee callee = event->unseen->callee;
    return callee.function ? text_format(check->scratch, "'%s'", callee_name(callee)) : "code out of sight";
}

bool gives_up_on(const Check *check, Grounds grounds, const Work *work)
{
    if (grounds.certainty != CERTAINTY_UNDECIDED)
        return false;
    give_up(check->trace, grounds.unseen->place, check->rule->subject, "%s may or may not wait for %s",
            describe_unseen(check, grounds.unseen), describe_work(check, work));
    return true;
}

void note_grounds(Check *check, Finding *finding, Grounds grounds)
{
    if (grounds.skipped)
        add_note(check, finding, grounds.skipped->place.site, "this call %s, but not every path passes it",
                 grounds.skipped->is_unseen ? "may wait" : "waits");
    if (grounds.certainty == CERTAINTY_CONDITIONAL)
        make_pedantic(finding);
}

const char *whereabouts(const Work *work, const Timeline *timeline)
{
    return work->stream.device == timeline->device ? "" : " on another GPU";
}

static bool is_assigned_in(const Unit *unit, const Node *node, VariableId variable)
{
    const Node *target = node->kind == NODE_ASSIGN ? assigned_variable(unit, child(node, 0)) : NULL;
    for (size_t i = 0; i < node->child_count; i++)
        if (is_assigned_in(unit, child(node, i), variable))
            return true;
    return target && target->ref == variable;
}

static bool is_own_member(const Node *node)
{
    return node->kind == NODE_MEMBER && child(node, 0)->kind == NODE_THIS;
}

static bool assigns_member(const Node *node, StringId name)
{
    for (size_t i = 0; i < node->child_count; i++)
        if (assigns_member(child(node, i), name))
            return true;
    return (node->kind == NODE_ASSIGN || node->kind == NODE_ADDRESS) && is_own_member(child(node, 0)) &&
           child(node, 0)->ref == name;
}

// A stream can be named again where a plain variable in scope, or a member of `this`, still holds it.
static const char *stream_name_at(const Check *check, const Work *work, Place place, const Event *event)
{
    Site named = work->stream.named;
    if (!named.node || work->place.activation != place.activation ||
        stream_is_destroyed_before(check->trace, work->stream, event))
        return NULL;
    const Node *body = callee_body(place.activation->callee);
    if (is_own_member(named.node))
        return assigns_member(body, named.node->ref) ? NULL : source_text(check, named);
    if (named.node->kind != NODE_VARIABLE || !variable_is_visible(place, named.node->ref) ||
        is_assigned_in(named.unit, body, named.node->ref))
        return NULL;
    return unit_string(named.unit, named.unit->variables.items[named.node->ref].name);
}

const char *waiting_call(const Check *check, Bitset works, Place place, const Event *event)
{
    const Work *last = NULL;
    bool is_one_stream = true;
    bitset_each (id, works) {
        const Work *work = check->trace->works.items[id];
        last = last ? last : work;
        is_one_stream = is_one_stream && work->stream.handle == last->stream.handle;
    }
    bool uses_driver = last && last->is_driver_call;
    const char *stream = last && is_one_stream && last->stream.kind != STREAM_LEGACY
                             ? stream_name_at(check, last, place, event)
                             : NULL;
    if (stream)
        return text_format(check->scratch, "%s(%s)",
                           uses_driver ? "cuStreamSynchronize" : "cudaStreamSynchronize", stream);
    return uses_driver ? "cuCtxSynchronize()" : "cudaDeviceSynchronize()";
}

const char *advise_waiting(Check *check, Finding *finding, Bitset works, Place place, const Event *event,
                           const char *when)
{
    bitset_each (id, works) {
        if (check->trace->works.items[id]->stream.device == event->timeline.device)
            continue;
        set_help(
            check, finding,
            "this happens only with several GPUs: select each and wait for it %s, since a wait covers only the current one",
            when);
        return NULL;
    }
    const char *call = waiting_call(check, works, place, event);
    set_help(check, finding, "call %s %s", call, when);
    return event->timeline.capture || waiting_may_hang(check->trace, event)
               ? NULL
               : text_format(check->scratch, "%s;", call);
}
