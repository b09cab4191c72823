#include "wording/work.h"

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

void note_work(Check *check, Finding *finding, const Work *work, Place beside, const char *what_it_does)
{
    Place call = place_beside(work->place, beside);
    if (call.activation != work->place.activation)
        add_note(check, finding, call.site, "this call queues %s", describe_work(check, work));
    add_note(check, finding, work->place.site, "%s is %s here%s", describe_work(check, work),
             work->kind == WORK_KERNEL || work->kind == WORK_GRAPH ? "launched" : "queued", what_it_does);
}

// A stream can be named again where its variable is a plain one that is still in scope.
static const char *stream_name_at(const Work *work, Place place)
{
    Site named = work->stream.named;
    if (!named.node || named.node->kind != NODE_VARIABLE || work->place.activation != place.activation)
        return NULL;
    const Variable *variable = &named.unit->variables.items[named.node->ref];
    return variable_is_visible(place, named.node->ref) ? unit_string(named.unit, variable->name) : NULL;
}

const char *waiting_call(const Check *check, Bitset works, Place place)
{
    const Work *last = NULL;
    bool is_one_stream = true;
    bitset_each (id, works) {
        const Work *work = check->trace->works.items[id];
        last = last ? last : work;
        is_one_stream = is_one_stream && work->stream.handle == last->stream.handle;
    }
    bool uses_driver = last && last->kind != WORK_KERNEL && !text_starts_with(last->name, "cuda") &&
                       text_starts_with(last->name, "cu") && last->name[2] >= 'A' && last->name[2] <= 'Z';
    const char *stream =
        last && is_one_stream && last->stream.kind != STREAM_LEGACY ? stream_name_at(last, place) : NULL;
    if (stream)
        return text_format(check->scratch, "%s(%s)",
                           uses_driver ? "cuStreamSynchronize" : "cudaStreamSynchronize", stream);
    return uses_driver ? "cuCtxSynchronize()" : "cudaDeviceSynchronize()";
}

bool waiting_call_suffices(const Check *check, Bitset works, const Timeline *at)
{
    bitset_each (id, works)
        if (check->trace->works.items[id]->stream.device != at->device)
            return false;
    return !at->capture;
}
