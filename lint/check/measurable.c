#include "check/measurable.h"

// A compiler may give a call any line from its statement's first to its own last.
static Location lines_of(const Check *check, Place place)
{
    Location location = location_of(check, place.site);
    Location statement = location_of(check, (Site){.unit = place.site.unit, .node = place.statement});
    if (statement.source == location.source && statement.begin < location.begin)
        location.begin = statement.begin;
    return location;
}

static const Node *block_around(const Node *node, const Node *wanted, const Node *block)
{
    if (node == wanted)
        return block;
    block = node->kind == NODE_BLOCK && !(node->flags & NODE_SCOPELESS) ? node : block;
    const Node *found = NULL;
    for (size_t i = 0; !found && i < node->child_count; i++)
        found = block_around(child(node, i), wanted, block);
    return found;
}

// The walk places a destructor's call at the declaration, and a compiler at the closing brace.
static Location end_of_scope(const Check *check, Place place)
{
    if (!place.activation || !place.site.node || place.site.node->kind != NODE_DECLARE)
        return (Location){0};
    const Node *block = block_around(callee_body(place.activation->callee), place.site.node, NULL);
    Location location = location_of(check, (Site){.unit = place.site.unit, .node = block});
    location.begin = location.end;
    return location;
}

static Measurable of_timer(const Check *check, Place start, Place stop, bool uses_events)
{
    Place shown_stop = place_beside(stop, start);
    return (Measurable){MEASURABLE_TIMER,
                        check->rule->timer_error,
                        uses_events,
                        {[SPOT_START] = lines_of(check, place_beside(start, stop)),
                         [SPOT_STOP] = lines_of(check, shown_stop),
                         [SPOT_START_CLOCK] = lines_of(check, start),
                         [SPOT_STOP_CLOCK] = lines_of(check, stop),
                         [SPOT_SCOPE_END] = end_of_scope(check, shown_stop)}};
}

// From its name to the brace that opens its body.
static Location head_of(const Check *check, const KernelRun *run)
{
    Location head = run ? location_of_function(check, run->kernel) : (Location){0};
    if (!head.source)
        return head;
    Location body = location_of(check, (Site){.unit = run->kernel.unit, .node = callee_body(run->kernel)});
    head.end = body.source == head.source && body.begin > head.end ? body.begin : head.end;
    return head;
}

static Measurable of_work(MeasurableKind kind, Location call, Location kernel)
{
    return (Measurable){call.source || kernel.source ? kind : MEASURABLE_NOT,
                        .spots = {[SPOT_CALL] = call, [SPOT_KERNEL] = kernel}};
}

Measurable measurable_of(const Check *check)
{
    const Event *event = check->event;
    switch (event->kind) {
    case EVENT_INTERVAL:
        return of_timer(check, event->interval->start->place, event->interval->stop->place, false);
    case EVENT_ELAPSED:
        if (!event->elapsed->start || !event->elapsed->stop || check->rule->subject != SUBJECT_TIMING)
            return (Measurable){0};
        return of_timer(check, event->elapsed->start->place, event->elapsed->stop->place, true);
    case EVENT_LAUNCH:
        return of_work(MEASURABLE_KERNEL, lines_of(check, event->place), head_of(check, event->launch->run));
    case EVENT_KERNEL:
        return of_work(MEASURABLE_KERNEL, (Location){0}, head_of(check, event->run));
    case EVENT_TRANSFER:
        return of_work(event->transfer->is_view ? MEASURABLE_NOT : MEASURABLE_TRANSFER,
                       lines_of(check, event->place), (Location){0});
    default:
        return (Measurable){0};
    }
}
