#include "analysis/host/clocks.h"

Value read_clock(Walker *w, Place place, const char *clock, bool is_cpu_time)
{
    const Reading *reading = arena_new(w->arena, Reading, w->trace->events.count, clock, is_cpu_time, place,
                                       w->state.guards, w->state.timeline, w->host_work);
    w->unused_readings++;
    emit(w, (Event){EVENT_READING, place, .reading = reading});
    return (Value){sym_opaque(w->symbols), .time = arena_new(w->arena, Time, .reading = reading)};
}

const Time *time_negated(Walker *w, const Time *time)
{
    return time && !time->interval ? arena_new(w->arena, Time, time->reading, NULL, !time->negated) : time;
}

void time_shown(const Time *time)
{
    if (time && time->interval)
        time->interval->is_shown = true;
}

void time_steers(const Time *time)
{
    if (time && time->interval)
        time->interval->is_internal = true;
}

// A timeval is subtracted twice, in seconds and in microseconds, but is one interval.
static Interval *recent_interval(const Walker *w, const Reading *start, const Reading *stop)
{
    for (size_t i = w->trace->events.count; i > stop->position; i--) {
        const Event *event = &w->trace->events.items[i - 1];
        if (event->kind == EVENT_INTERVAL && event->interval->start == start && event->interval->stop == stop)
            return (Interval *)event->interval;
    }
    return NULL;
}

static void use_reading(Walker *w, const Reading *reading)
{
    w->unused_readings -= !reading->is_used;
    ((Reading *)reading)->is_used = true;
}

static const Time *difference(Walker *w, Place place, const Reading *a, const Reading *b)
{
    const Reading *start = a->position < b->position ? a : b;
    const Reading *stop = a->position < b->position ? b : a;
    if (a == b || !guards_compatible(w->symbols, start->guards, stop->guards))
        return NULL;
    Interval *interval = recent_interval(w, start, stop);
    if (!interval) {
        interval = arena_new(w->arena, Interval, .start = start, .stop = stop);
        use_reading(w, start);
        use_reading(w, stop);
        emit(w, (Event){EVENT_INTERVAL, place, .interval = interval});
    }
    return arena_new(w->arena, Time, .reading = stop, .interval = interval);
}

static const Time *add_times(Walker *w, Place place, const Time *left, const Time *right)
{
    if (!left->interval && !right->interval)
        return left->negated == right->negated ? left : difference(w, place, left->reading, right->reading);
    // `total -= now(); ...; total += now()` passes through a sum and a reading.
    if (!left->interval || !right->interval) {
        const Time *sum = left->interval ? left : right;
        const Time *reading = left->interval ? right : left;
        return reading->reading == sum->interval->start ? sum : reading;
    }
    if (left->interval != right->interval) {
        time_shown(left);
        time_shown(right);
    }
    return right;
}

const Time *time_operate(Walker *w, Place place, Operator op, const Time *left, const Time *right)
{
    switch (op) {
    case OP_SUBTRACT:
        // Two times since one origin are readings of a clock that starts there.
        if (left && right && left->interval && right->interval &&
            left->interval->start == right->interval->start) {
            left->interval->is_internal = right->interval->is_internal = true;
            return difference(w, place, left->reading, right->reading);
        }
        return time_operate(w, place, OP_ADD, left, time_negated(w, right));
    case OP_ADD:
    case OP_BIT_OR:
        if (left && right)
            return add_times(w, place, left, right);
        return left ? left : right;
    case OP_MULTIPLY:
    case OP_DIVIDE:
    case OP_SHIFT_LEFT:
    case OP_SHIFT_RIGHT:
        if (left && right)
            time_shown(right);
        return left ? left : right;
    default:
        // Against a limit it is a time-out; against another interval it is still a measurement.
        if (!left || !right)
            time_steers(left ? left : right);
        return NULL;
    }
}
