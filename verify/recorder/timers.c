// Which readings of a clock belong together is not known here. So each is paired with the latest reading of
// every place that its thread has read since it was last at this place, and the linter picks the pairs that
// it means.
#include "verify/recorder/summary.h"

#include <math.h>

enum {
    MOST_RECENT = 64, // places that can come between a start and its stop
    MOST_LAPS = 1001, // measured of one timer
};

typedef struct {
    ClockKind clock;
    size_t start; // site
    uint64_t count;
    VEC(Lap) laps; // the first, which often differs, and a random sample of the others
} Timer;

typedef VEC(Timer) Timers;

typedef struct {
    const Entry *reading;
    size_t site;
    bool is_stop; // of a timer that starts on the same line
} Recent;

typedef struct {
    Arena *arena;
    const Logs *logs;
    Timers *by_stop; // site
    unsigned seed;
} Pairing;

static void add_lap(Pairing *pairing, ClockKind clock, size_t start, size_t stop, Lap lap)
{
    Timers *timers = &pairing->by_stop[stop];
    size_t at = 0;
    while (at < timers->count && (timers->items[at].start != start || timers->items[at].clock != clock))
        at++;
    if (at == timers->count)
        vec_push(pairing->arena, timers, (Timer){clock, start});
    Timer *timer = &timers->items[at];
    uint64_t slot =
        timer->count < MOST_LAPS ? timer->count : 1 + (uint64_t)rand_r(&pairing->seed) % timer->count;
    if (timer->count++ < MOST_LAPS)
        vec_push(pairing->arena, &timer->laps, lap);
    else if (slot < MOST_LAPS)
        timer->laps.items[slot] = lap;
}

// `recent` is the thread's latest reading of each place, the newest first.
static void pair_reading(Pairing *pairing, const Timeline *timeline, Recent *recent, Recent now)
{
    const Entry *stop = now.reading;
    size_t at = 0;
    for (; recent[at].reading; at++) {
        const Entry *start = recent[at].reading;
        bool is_same_clock = start->detail == stop->detail;
        bool is_same_place = is_same_clock && recent[at].site == now.site;
        // A macro's two readings share a line, and take turns.
        bool takes_turns = is_same_place && start->text != stop->text;
        now.is_stop = takes_turns && !recent[at].is_stop;
        if (is_same_clock && start->epoch != stop->epoch && (!takes_turns || now.is_stop))
            add_lap(pairing, stop->detail, recent[at].site, now.site, (Lap){timeline, start, stop});
        if (is_same_place || at + 1 == MOST_RECENT)
            break;
    }
    memmove(recent + 1, recent, at * sizeof *recent);
    recent[0] = now;
}

static size_t timing_thread(Arena *arena, Timeline *timeline, uint32_t thread)
{
    vec_each (known, &timeline->timing_threads)
        if (*known == thread)
            return (size_t)(known - timeline->timing_threads.items);
    vec_push(arena, &timeline->timing_threads, thread);
    return timeline->timing_threads.count - 1;
}

static void pair_readings(Pairing *pairing, Timeline *timeline)
{
    VEC(Recent *) by_thread = {0};
    vec_each (reading, &timeline->process->readings) {
        size_t site = site_of(pairing->logs, *reading);
        if (!site)
            continue;
        size_t thread = timing_thread(pairing->arena, timeline, (*reading)->thread);
        while (by_thread.count <= thread)
            vec_push(pairing->arena, &by_thread, arena_array(pairing->arena, Recent, MOST_RECENT));
        pair_reading(pairing, timeline, by_thread.items[thread], (Recent){*reading, site});
    }
}

static int compare_marks(const void *first, const void *second)
{
    const Entry *a = *(const Entry *const *)first;
    const Entry *b = *(const Entry *const *)second;
    int order = compare_numbers(a->events[0], b->events[0]);
    return order ? order : compare_numbers(a->begin, b->begin);
}

static const Entry *latest_mark(const Entries *marks, uint64_t event, uint64_t before)
{
    size_t after = entries_bound(marks, &(Entry){.begin = before, .events = {event}}, compare_marks);
    return after && marks->items[after - 1]->events[0] == event ? marks->items[after - 1] : NULL;
}

static void pair_events(Pairing *pairing, Timeline *timeline)
{
    Entries marks = {0};
    vec_each (call, &timeline->process->calls)
        if ((*call)->detail == CALL_MARK)
            vec_push(pairing->arena, &marks, *call);
    vec_sort(&marks, compare_marks);
    vec_each (entry, &timeline->process->calls) {
        const Entry *call = *entry;
        const Entry *start =
            call->detail == CALL_ELAPSED ? latest_mark(&marks, call->events[0], call->begin) : NULL;
        const Entry *stop = start ? latest_mark(&marks, call->events[1], call->begin) : NULL;
        size_t start_site = stop ? site_of(pairing->logs, start) : 0;
        size_t stop_site = stop ? site_of(pairing->logs, stop) : 0;
        if (!start_site || !stop_site || start->begin >= stop->begin)
            continue;
        timing_thread(pairing->arena, timeline, stop->thread);
        add_lap(pairing, CLOCK_KIND_EVENTS, start_site, stop_site,
                (Lap){timeline, start, stop, call->elapsed});
    }
}

static RecordedTimer summarise(const Timer *timer, size_t stop)
{
    uint64_t samples[FIGURE_COUNT][MOST_LAPS];
    double totals[FIGURE_COUNT] = {0};
    double count = 0;
    size_t measured = 0;
    for (size_t i = 0; i < timer->laps.count; i++) {
        uint64_t figures[FIGURE_COUNT];
        if (!lap_measure(&timer->laps.items[i], timer->clock, figures))
            continue;
        double weight = i ? (double)(timer->count - 1) / (double)(timer->laps.count - 1) : 1;
        for (Figure figure = 0; figure < FIGURE_COUNT; figure++) {
            samples[figure][measured] = figures[figure];
            totals[figure] += weight * (double)figures[figure];
        }
        count += weight;
        measured++;
    }
    RecordedTimer summary = {timer->clock, timer->start, stop, (uint64_t)llround(count)};
    for (Figure figure = 0; measured && figure < FIGURE_COUNT; figure++) {
        summary.medians[figure] = median_of(samples[figure], measured);
        summary.totals[figure] = (uint64_t)totals[figure];
    }
    return summary;
}

void add_timers(Arena *arena, const Logs *logs, Recording *recording)
{
    Pairing pairing = {arena, logs, arena_array(arena, Timers, recording->stacks.count)};
    vec_each (process, &logs->processes) {
        Timeline *timeline = timeline_of(arena, process);
        pair_readings(&pairing, timeline);
        pair_events(&pairing, timeline);
    }
    for (size_t stop = 0; stop < recording->stacks.count; stop++) {
        vec_each (timer, &pairing.by_stop[stop]) {
            RecordedTimer summary = summarise(timer, stop);
            if (summary.count)
                vec_push(arena, &recording->timers, summary);
        }
    }
}
