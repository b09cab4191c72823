// A host loop that makes one copy for each row.
#include "analysis/pitch/slow_copies.h"

enum {
    MANY_ROWS = 16,
    LARGE_ROW = 1 << 20, // the call's cost vanishes beside a row of this many bytes
};

static bool stays_fixed(const Loop *loop, Argument argument)
{
    return !size_in(argument) || !loop_affects(loop, size_in(argument));
}

// The pitch that a 2D copy would take for the side, or NULL.
static const Sym *stride_of(Symbols *s, const Loop *loop, const TransferSide *side, const Sym *width)
{
    if (side->is_array) {
        bool takes_next_row = size_in(side->y) && sym_is(loop_stride(s, loop, size_in(side->y)), 1);
        return takes_next_row && stays_fixed(loop, side->pointer) && stays_fixed(loop, side->x) ? width
                                                                                                : NULL;
    }
    // A field's address moves with its record, and the driver's addresses are sums of integers.
    const Sym *address = size_in(side->pointer);
    for (const Atom *base = sym_base(address); base && base->a; base = sym_base(base->a))
        address = sym_add(s, sym_subtract(s, address, base->sym), base->a);
    const Sym *stride = loop_stride(s, loop, address);
    if (!stride || !exceeds(s, stride, sym_constant(s, 0)) || exceeds(s, width, stride))
        return NULL;
    return stride;
}

static bool is_unconditional(const Event *event, const Loop *loop)
{
    for (const Guard *guard = event->guards; guard && guard != loop->guards; guard = guard->outer)
        if (guard->kind != GUARD_LOOP && guard->kind != GUARD_AFTER_EXIT &&
            loop_affects(loop, guard->condition))
            return false;
    return !loop->leaves_early;
}

// Code that is out of sight may use each row as it arrives, unless it only reports, or is an error check
// that takes the copy's result.
static bool may_use_rows(const Event *event)
{
    const Node *call = event->place.site.node;
    bool checks_result = call->kind == NODE_CALL && call->child_count && child(call, 0)->kind == NODE_CALL;
    return event->unseen->may_wait && !event->unseen->is_copy && !checks_result;
}

static bool is_plain_transfer(const Event *event, bool is_async)
{
    if (event->kind == EVENT_UNSEEN)
        return !may_use_rows(event);
    if (event->kind == EVENT_TOUCH)
        return !is_async;
    if (event->kind == EVENT_WORK)
        return event->work->kind == WORK_COPY || event->work->kind == WORK_FILL;
    return event->kind != EVENT_READING && event->kind != EVENT_LAUNCH;
}

// A loop that also computes, prepares a row while another moves, or times each copy, is a pipeline
// or a benchmark.
static bool only_transfers(const Trace *trace, const RowLoop *rows)
{
    const Event *first = trace->events.items;
    const Event *end = first + trace->events.count;
    const Event *event = rows->event;
    while (event > first && (event[-1].kind == EVENT_PITCH_USE || loop_contains(rows->loop, event[-1].loop)))
        event--;
    for (; event < end && (event->kind == EVENT_PITCH_USE || loop_contains(rows->loop, event->loop)); event++)
        if (!is_plain_transfer(event, rows->event->transfer->is_async))
            return false;
    return true;
}

static bool is_one_copy(const Trace *trace, RowLoop *rows)
{
    Symbols *s = trace->symbols;
    const Transfer *transfer = rows->event->transfer;
    const Loop *loop = rows->loop;
    const Sym *width = rows->width = sym_scale(s, size_in(transfer->width), transfer->width_unit);
    if (!loop->trips || loop->trips->range.high < MANY_ROWS || width->range.low >= LARGE_ROW ||
        loop_affects(loop, width) || !stays_fixed(loop, transfer->stream) ||
        !stays_fixed(loop, transfer->byte) || loop_affects(loop, rows->event->timeline.device))
        return false;
    rows->strides[0] = stride_of(s, loop, &transfer->destination, width);
    rows->strides[1] = transfer->is_fill ? NULL : stride_of(s, loop, &transfer->source, width);
    // Within one buffer, a row may be read after an earlier trip has written it.
    return rows->strides[0] && (transfer->is_fill || rows->strides[1]) &&
           object_of(size_in(transfer->destination.pointer)) !=
               object_of(size_in(transfer->source.pointer)) &&
           is_unconditional(rows->event, loop) && only_transfers(trace, rows);
}

RowLoop find_row_loop(const Trace *trace, const Event *event)
{
    const Transfer *transfer = event->transfer;
    bool is_one_row =
        transfer->dimensions == 1 || (transfer->dimensions == 2 && sym_is(size_in(transfer->height), 1));
    if (!is_one_row || transfer->is_view || transfer->direction == DIRECTION_HOST_TO_HOST)
        return (RowLoop){0};
    RowLoop rows = {event, event->loop};
    while (rows.loop && stays_fixed(rows.loop, transfer->destination.pointer) &&
           stays_fixed(rows.loop, transfer->destination.y))
        rows.loop = rows.loop->outer;
    return rows.loop && is_one_copy(trace, &rows) ? rows : (RowLoop){0};
}
