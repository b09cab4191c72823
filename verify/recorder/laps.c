// What the host and the GPU did during one run of a timer.
#include "verify/recorder/summary.h"

enum {
    // The GPU's times are mapped to the host's clock no better than this.
    SKEW_NANOSECONDS = 50 * 1000,
};

Timeline *timeline_of(Arena *arena, const Process *process)
{
    size_t count = process->tasks.count;
    Timeline *timeline =
        arena_new(arena, Timeline, process, .latest_ends = arena_array(arena, uint64_t, count),
                  .earliest_queued = arena_array(arena, uint64_t, count));
    for (size_t i = 0; i < count; i++)
        timeline->latest_ends[i] = larger(process->tasks.items[i].end, i ? timeline->latest_ends[i - 1] : 0);
    for (size_t i = count; i-- > 0;)
        timeline->earliest_queued[i] = smaller(process->tasks.items[i].call->begin,
                                               i + 1 < count ? timeline->earliest_queued[i + 1] : UINT64_MAX);
    return timeline;
}

// The length of a union of spans, which come in the order of their beginnings.
typedef struct {
    uint64_t length;
    uint64_t begin;
    uint64_t end;
} Cover;

static void cover(Cover *cover, uint64_t begin, uint64_t end)
{
    if (end <= begin)
        return;
    cover->begin = cover->length ? cover->begin : begin;
    cover->length += excess(end, larger(begin, cover->end));
    cover->end = larger(cover->end, end);
}

// A thread that has timers of its own queues work for those. Any other works for whoever times it.
static bool works_for(const Lap *lap, uint32_t thread)
{
    if (thread == lap->stop->thread)
        return true;
    vec_each (timing, &lap->timeline->timing_threads)
        if (*timing == thread)
            return false;
    return true;
}

typedef struct {
    Cover work;    // queued in the lap
    Cover late;    // the part of that after its end
    Cover earlier; // queued before the lap, and running in it
    bool has_unknowns;
} GpuSide;

static size_t first_task_running(const Timeline *timeline, uint64_t time)
{
    size_t low = 0;
    for (size_t high = timeline->process->tasks.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (timeline->latest_ends[middle] < time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static GpuSide gpu_side(const Lap *lap)
{
    const Timeline *timeline = lap->timeline;
    uint64_t start = lap->start->begin;
    uint64_t stop = lap->stop->begin;
    GpuSide side = {0};
    for (size_t i = first_task_running(timeline, start);
         i < timeline->process->tasks.count && timeline->earliest_queued[i] < stop; i++) {
        const Task *task = &timeline->process->tasks.items[i];
        if (task->call->begin < start) {
            cover(&side.earlier, larger(task->begin, start), smaller(task->end, stop));
        } else if (task->call->begin < stop && works_for(lap, task->call->thread)) {
            side.has_unknowns |= task->is_unfinished;
            cover(&side.work, task->begin, task->end);
            cover(&side.late, larger(task->begin, stop), task->end);
        }
    }
    return side;
}

typedef struct {
    uint64_t blocked; // in calls that can wait for the GPU
    uint64_t setup;
    bool ends_waiting; // no work is queued after the last such call
} HostSide;

static uint64_t overhead_between(const Lap *lap, uint64_t begin, uint64_t end)
{
    const Entries *overheads = &lap->timeline->process->overheads;
    Cover overhead = {0};
    for (size_t i = entries_from(overheads, begin); i < overheads->count && overheads->items[i]->begin < end;
         i++)
        if (overheads->items[i]->thread == lap->stop->thread)
            cover(&overhead, overheads->items[i]->begin, smaller(overheads->items[i]->end, end));
    return overhead.length;
}

// What the probe and CUPTI took of the timing thread.
static uint64_t own_time(const Lap *lap)
{
    return lap->stop->spent - lap->start->spent + overhead_between(lap, lap->start->begin, lap->stop->begin);
}

static HostSide host_side(const Lap *lap)
{
    const Entries *calls = &lap->timeline->process->calls;
    HostSide side = {0};
    for (size_t i = entries_from(calls, lap->start->begin);
         i < calls->count && calls->items[i]->begin < lap->stop->begin; i++) {
        const Entry *call = calls->items[i];
        if (call->thread != lap->stop->thread)
            continue;
        bool can_wait = call->detail == CALL_WAIT || call->detail == CALL_COPY;
        side.blocked += can_wait ? call->end - call->begin : 0;
        if (call->detail == CALL_SETUP)
            side.setup += call->end - call->begin - overhead_between(lap, call->begin, call->end);
        if (can_wait || call->detail < CALL_WORK_COUNT)
            side.ends_waiting = can_wait;
    }
    return side;
}

// An idle stream stamps each event as soon as the host records it, so our own time shows in the reading too.
static void measure_events(const Lap *lap, const GpuSide *gpu, uint64_t *figures)
{
    uint64_t read = lap->elapsed > 0 ? (uint64_t)((double)lap->elapsed * 1e6) : 0;
    uint64_t own = lap->start->thread == lap->stop->thread ? own_time(lap) : 0;
    if (read > own)
        read = larger(read - own, read >= gpu->work.length ? gpu->work.length : 0);
    figures[FIGURE_READ] = figures[FIGURE_PASSED] = read;
    figures[FIGURE_MISSED] =
        smaller(gpu->work.length, excess(gpu->work.end - gpu->work.begin, figures[FIGURE_READ]));
}

static void measure_clock(const Lap *lap, ClockKind clock, const GpuSide *gpu, uint64_t *figures)
{
    const Entry *start = lap->start;
    const Entry *stop = lap->stop;
    HostSide host = host_side(lap);
    uint64_t own = own_time(lap);
    uint64_t passed = excess(stop->begin - start->begin, own);
    if (host.ends_waiting && gpu->late.length < SKEW_NANOSECONDS) {
        // Our own time cost the program nothing while the GPU was the slower of the two.
        passed = larger(passed, smaller(gpu->work.length + gpu->earlier.length, stop->begin - start->begin));
    } else {
        // Without us the host would have got further ahead of the GPU.
        figures[FIGURE_MISSED] = larger(gpu->late.length, excess(gpu->work.length, passed));
    }
    figures[FIGURE_PASSED] = passed;
    figures[FIGURE_READ] = clock == CLOCK_KIND_CPU ? excess(stop->value, start->value + own) : passed;
    figures[FIGURE_ABSORBED] = smaller(gpu->earlier.length, smaller(host.blocked, passed));
    figures[FIGURE_SETUP] = smaller(host.setup, passed);
}

bool lap_measure(const Lap *lap, ClockKind clock, uint64_t figures[FIGURE_COUNT])
{
    GpuSide gpu = gpu_side(lap);
    memset(figures, 0, FIGURE_COUNT * sizeof *figures);
    figures[FIGURE_WORK] = gpu.work.length;
    if (clock == CLOCK_KIND_EVENTS)
        measure_events(lap, &gpu, figures);
    else
        measure_clock(lap, clock, &gpu, figures);
    return !gpu.has_unknowns;
}
