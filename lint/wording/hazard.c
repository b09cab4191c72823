#include "wording/hazard.h"

#include "fix/fix.h"

static const char *touch_verb(TouchKind kind)
{
    static const char *const verbs[] = {
        [TOUCH_READ] = "the host reads",    [TOUCH_WRITE] = "the host overwrites",
        [TOUCH_RELEASE] = "the host frees", [TOUCH_SEND] = "MPI sends",
        [TOUCH_CLEAR] = "the host clears",  [TOUCH_RECEIVE] = "MPI receives into",
    };
    return verbs[kind];
}

// A wait inside a loop that touches one element at a time belongs before the loop.
static Place place_for_wait(const Event *event, const Work *work, Place touched)
{
    for (const Loop *loop = event->loop; loop; loop = loop->outer) {
        Span span = loop->place.site.node->span;
        Span queued = place_in(work->place, touched.activation).site.node->span;
        if (loop->place.activation == touched.activation &&
            (queued.begin < span.begin || queued.begin >= span.end))
            touched = loop->place;
    }
    return touched;
}

// The path by which the walk came to a member may stand nowhere in the source, but the access does.
static const char *name_of_touched(const Check *check, const Event *event, Hazard hazard)
{
    const char *name = hazard.use->object->name;
    Site pointer = event->place.site;
    if (name && strchr(name, '.') && pointer.node->kind == NODE_DEREFERENCE) {
        pointer.node = child(pointer.node, 0);
        pointer.node = pointer.node->kind == NODE_BINARY ? child(pointer.node, 0) : pointer.node;
        const char *written = pointer.node->kind == NODE_MEMBER ? source_text(check, pointer) : NULL;
        if (written)
            return text_format(check->scratch, "'%s'", written);
    }
    return describe_buffer(check, hazard.work, hazard.use->object);
}

Finding *report_hazard(Check *check, const Event *event, Hazard hazard, const char *memory)
{
    const Work *work = hazard.work;
    const char *buffer = name_of_touched(check, event, hazard);
    const char *doing = hazard.use->writes ? "writing" : "reading";
    Bitset works = bitset_with(check->scratch, (Bitset){0}, work->id);
    if (event->touch->kind == TOUCH_SCOPE_END) {
        Place queued = place_beside(work->place, event->place);
        Finding *finding = report(check, queued.site, "%s goes out of scope while %s may still be %s it",
                                  buffer, describe_work(check, work), doing);
        add_note(check, finding, event->place.site, "its owner is declared here");
        set_help(check, finding, "call %s before the scope ends, or keep the buffer alive longer",
                 waiting_call(check, works, queued, event));
        note_grounds(check, finding, hazard.grounds);
        return finding;
    }
    Place touched = place_beside(event->place, work->place);
    Finding *finding =
        report(check, touched.site, "%s %s%s while %s may still be %s it%s", touch_verb(event->touch->kind),
               memory, buffer, describe_work(check, work), doing, whereabouts(work, &event->timeline));
    if (touched.activation != event->place.activation)
        add_note(check, finding, event->place.site, "the access is here");
    note_work(check, finding, work, touched, " and returns at once");
    note_grounds(check, finding, hazard.grounds);
    Place place = place_for_wait(event, work, touched);
    // The same missing wait may expose other streams' work on this GPU, which a narrower call would leave.
    Bitset pending = timeline_pending(check->scratch, &event->timeline);
    bitset_each (id, pending)
        if (check->trace->works.items[id]->stream.device == work->stream.device)
            works = bitset_with(check->scratch, works, id);
    const char *wait = advise_waiting(check, finding, works, place, event, "first");
    if (place_in(work->place, place.activation).statement != place.statement)
        fix_by_inserting_before(check, finding, place, wait);
    return finding;
}
