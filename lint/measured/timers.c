// What a timer read in the run, and how far off that was.
#include "measured/join.h"

#include "support/numbers.h"

#define NEGLIGIBLE_SHARE 0.02
#define LEAST_CERTAIN_ERROR 20e3 // nanoseconds; the GPU's times are known no better

typedef VEC(const RecordedTimer *) Timers;

// Both readings belong to one call of the function that holds them. Either stack may be cut short.
static bool have_same_callers(const Frames *a, const Frame *in_a, const Frames *b, const Frame *in_b)
{
    while (++in_a < a->items + a->count && ++in_b < b->items + b->count)
        if (in_a->source != in_b->source || in_a->line != in_b->line)
            return false;
    return true;
}

// 0 if it is another timer. The clock's own calls tell a stopwatch's start from its stop on one line, but
// need not be there: an optimised wrapper leaves no frame.
static int likeness(const Join *join, const Measurable *measurable, const RecordedTimer *timer)
{
    const Location *spots = measurable->spots;
    const Frames *stacks = join->recording->stacks.items;
    const Frame *start = frame_at(join, timer->start, spots[SPOT_START]);
    const Frame *stop = frame_at(join, timer->stop, spots[SPOT_STOP]);
    stop = stop ? stop : frame_at(join, timer->stop, spots[SPOT_SCOPE_END]);
    if (!start || !stop || measurable->uses_events != (timer->clock == CLOCK_KIND_EVENTS) ||
        (measurable->timer_error == TIMER_ERROR_SLEEP && timer->clock != CLOCK_KIND_CPU) ||
        !have_same_callers(&stacks[timer->start], start, &stacks[timer->stop], stop))
        return 0;
    return 1 + (frame_at(join, timer->start, spots[SPOT_START_CLOCK]) != NULL) +
           (frame_at(join, timer->stop, spots[SPOT_STOP_CLOCK]) != NULL);
}

// One for each chain of callers. A timer that held no work on some path says nothing of work that it would
// miss.
static Timers matching_timers(const Join *join, const Measurable *measurable)
{
    Timers timers = {0};
    int best = 1;
    vec_each (timer, &join->recording->timers) {
        int score = likeness(join, measurable, timer);
        timers.count = score > best ? 0 : timers.count;
        best = score > best ? score : best;
        if (score == best &&
            (timer->totals[FIGURE_WORK] || measurable->timer_error != TIMER_ERROR_MISSED_WORK))
            vec_push(join->arena, &timers, timer);
    }
    return timers;
}

static double error_of(TimerError error, const uint64_t *figures)
{
    switch (error) {
    case TIMER_ERROR_MISSED_WORK:
        return (double)figures[FIGURE_MISSED];
    case TIMER_ERROR_ABSORBED_WORK:
        return (double)figures[FIGURE_ABSORBED];
    case TIMER_ERROR_SETUP:
        return (double)figures[FIGURE_SETUP];
    case TIMER_ERROR_SLEEP:
        return figures[FIGURE_PASSED] > figures[FIGURE_READ]
                   ? (double)(figures[FIGURE_PASSED] - figures[FIGURE_READ])
                   : 0;
    default:
        return 0;
    }
}

static bool is_negligible(TimerError error, const uint64_t *figures)
{
    return error != TIMER_ERROR_OTHER &&
           error_of(error, figures) < NEGLIGIBLE_SHARE * (double)figures[FIGURE_READ];
}

static const char *describe(const Join *join, TimerError error, const uint64_t *figures)
{
    Arena *arena = join->arena;
    const char *off = duration_text(join, error_of(error, figures));
    Buffer text = {0};
    buffer_format(arena, &text, "this timer read %s", duration_text(join, (double)figures[FIGURE_READ]));
    if (error == TIMER_ERROR_ABSORBED_WORK)
        buffer_format(arena, &text, ", of which %s went to earlier GPU work", off);
    else if (error == TIMER_ERROR_SETUP)
        buffer_format(arena, &text, ", of which %s went to starting CUDA", off);
    else if (error == TIMER_ERROR_SLEEP)
        buffer_format(arena, &text, " while %s passed", duration_text(join, (double)figures[FIGURE_PASSED]));
    if (figures[FIGURE_WORK])
        buffer_format(arena, &text, "; the GPU work that it started took %s",
                      duration_text(join, (double)figures[FIGURE_WORK]));
    if (error == TIMER_ERROR_MISSED_WORK &&
        error_of(error, figures) < (1 - NEGLIGIBLE_SHARE) * (double)figures[FIGURE_WORK])
        buffer_format(arena, &text, ", of which it missed %s", off);
    return text.items;
}

static void set_figures(const Join *join, TimerError error, const RecordedTimer *timer, Measured *measured)
{
    // A median would hide a fault that only some of the readings have.
    bool shows_sum = is_negligible(error, timer->medians) && !is_negligible(error, timer->totals);
    const uint64_t *figures = shows_sum ? timer->totals : timer->medians;
    const char *text = describe(join, error, figures);
    if (measured->is_negligible)
        text = text_format(join->arena, "%s, so it is under %g%% off", text, 100 * NEGLIGIBLE_SHARE);
    const char *basis = text_format(join->arena, "%s of %s", shows_sum ? "sum" : "median",
                                    format_number(join->arena, (double)timer->count));
    measured->text = with_provenance(join, text, timer->count > 1 ? basis : NULL);
    add_figure(join, measured, "readings", (double)timer->count);
    add_figure(join, measured, "read_ms", (double)timer->medians[FIGURE_READ] / NANOSECONDS_PER_MS);
    add_figure(join, measured, "work_ms", (double)timer->medians[FIGURE_WORK] / NANOSECONDS_PER_MS);
    if (error != TIMER_ERROR_OTHER)
        add_figure(join, measured, "off_ms", error_of(error, timer->medians) / NANOSECONDS_PER_MS);
}

bool measure_timer(const Join *join, const Measurable *measurable, Measured *measured)
{
    TimerError error = measurable->timer_error;
    Timers timers = matching_timers(join, measurable);
    const RecordedTimer *worst = NULL;
    measured->is_negligible = true;
    vec_each (entry, &timers) {
        const RecordedTimer *timer = *entry;
        double off = error_of(error, timer->totals);
        bool matters = !is_negligible(error, timer->totals);
        bool is_first_to_matter = matters && measured->is_negligible;
        if (!worst || is_first_to_matter ||
            (matters != measured->is_negligible && off > error_of(error, worst->totals)))
            worst = timer;
        measured->is_negligible &= !matters;
        measured->shows_fault |= matters && off > LEAST_CERTAIN_ERROR * (double)timer->count;
        measured->cost_ms += off / NANOSECONDS_PER_MS;
    }
    if (worst)
        set_figures(join, error, worst, measured);
    return worst != NULL;
}
