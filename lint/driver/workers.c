#include "driver/workers.h"

#include "driver/worker.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <time.h>

enum {
    DEFAULT_TIMEOUT_SECONDS = 60,
    DEFAULT_MAX_MEGABYTES = 2048,
    // The limit is on processor time, so that a busy machine does not change the outcome. A task
    // that is blocked uses none, and gets this many times as long.
    WAITING_FACTOR = 5,
    GROWTH_BEFORE_RESTART_MEGABYTES = 150,
    TICK_MILLISECONDS = 100,
    TICKS_PER_SECOND = 1000 / TICK_MILLISECONDS,
    TICKS_BEFORE_PROGRESS = 5,
};

#define CLEAR_LINE "\r\033[K"

typedef struct {
    Worker worker;
    Megabytes at_start;
    bool is_busy;
    size_t task;
    double seconds_before_task;
    double seconds; // of the task, when last looked at
    long ticks;     // unlike a clock, they stand still while the run is suspended
} Slot;

typedef struct {
    Arena *arena;
    const Settings *settings;
    const Tasks *tasks;
    Slot *slots;
    struct pollfd *channels;
    size_t slot_count;
    size_t started;
    size_t finished;
    long ticks;
    bool shows_progress;
} Pool;

static void finish(Pool *pool, Slot *slot, TaskResult result)
{
    result.seconds = slot->seconds;
    slot->is_busy = false;
    pool->finished++;
    pool->tasks->done(pool->tasks->context, slot->task, result);
}

static void read_clock(Slot *slot)
{
    slot->seconds = worker_processor_seconds(&slot->worker) - slot->seconds_before_task;
}

static void start_next(Pool *pool, Slot *slot)
{
    slot->task = pool->started++;
    if (slot->worker.process &&
        worker_megabytes(&slot->worker).resident > slot->at_start.resident + GROWTH_BEFORE_RESTART_MEGABYTES)
        worker_stop(&slot->worker);
    if (!slot->worker.process) {
        if (!worker_start(&slot->worker, pool->tasks)) {
            finish(pool, slot,
                   (TaskResult){.error = text_format(pool->arena, "no worker could be started (%s)",
                                                     strerror(errno))});
            return;
        }
        slot->at_start = worker_megabytes(&slot->worker);
    }
    slot->is_busy = true;
    slot->ticks = 0;
    slot->seconds_before_task = worker_processor_seconds(&slot->worker);
    worker_assign(&slot->worker, slot->task);
}

static void fill_slots(Pool *pool)
{
    for (size_t i = 0; i < pool->slot_count && pool->started < pool->tasks->count; i++)
        if (!pool->slots[i].is_busy)
            start_next(pool, &pool->slots[i]);
}

static const char *exceeded_limit(const Pool *pool, Slot *slot)
{
    read_clock(slot);
    int seconds = pool->settings->timeout ? pool->settings->timeout : DEFAULT_TIMEOUT_SECONDS;
    int megabytes = pool->settings->max_memory ? pool->settings->max_memory : DEFAULT_MAX_MEGABYTES;
    if (worker_megabytes(&slot->worker).allocated > slot->at_start.allocated + (size_t)megabytes)
        return text_format(pool->arena, "it needs more than the memory limit of %d MB (--max-memory)",
                           megabytes);
    if (slot->seconds > seconds || slot->ticks / TICKS_PER_SECOND / WAITING_FACTOR >= seconds)
        return text_format(pool->arena, "it takes longer than the time limit of %d s (--timeout)", seconds);
    return NULL;
}

static void tick(Pool *pool)
{
    for (Slot *slot = pool->slots; slot < pool->slots + pool->slot_count; slot++) {
        slot->ticks++;
        const char *error = slot->is_busy ? exceeded_limit(pool, slot) : NULL;
        if (error) {
            worker_stop(&slot->worker);
            finish(pool, slot, (TaskResult){.error = error, .met_limit = true});
        }
    }
    pool->shows_progress = pool->settings->show_progress && ++pool->ticks >= TICKS_BEFORE_PROGRESS;
    if (pool->shows_progress)
        fprintf(stderr, CLEAR_LINE "cudalint: %s %zu/%zu", pool->tasks->activity, pool->finished,
                pool->tasks->count);
}

static void collect_answers(Pool *pool)
{
    for (size_t i = 0; i < pool->slot_count; i++)
        pool->channels[i] = (struct pollfd){.fd = pool->slots[i].is_busy ? pool->slots[i].worker.channel : -1,
                                            .events = POLLIN};
    if (pool->started == pool->finished || poll(pool->channels, pool->slot_count, TICK_MILLISECONDS) <= 0)
        return;
    for (size_t i = 0; i < pool->slot_count; i++) {
        if (pool->channels[i].revents) {
            read_clock(&pool->slots[i]);
            Buffer output = {0};
            const char *error = worker_collect(pool->arena, &pool->slots[i].worker, &output);
            finish(pool, &pool->slots[i], (TaskResult){output, error});
        }
    }
}

static long now_in_ticks(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (now.tv_sec * 1000 + now.tv_nsec / 1000000) / TICK_MILLISECONDS;
}

void run_tasks(Arena *arena, const Settings *settings, const Tasks *tasks)
{
    size_t jobs = settings->jobs > 1 ? (size_t)settings->jobs : 1;
    Pool pool = {arena, settings, tasks, .slot_count = jobs < tasks->count ? jobs : tasks->count};
    pool.slots = arena_array(arena, Slot, pool.slot_count);
    pool.channels = arena_array(arena, struct pollfd, pool.slot_count);
    fill_slots(&pool);
    if (tasks->meanwhile && tasks->count)
        tasks->meanwhile(tasks->context);
    for (long last_tick = now_in_ticks(); pool.finished < tasks->count;) {
        fill_slots(&pool);
        collect_answers(&pool);
        long now = now_in_ticks();
        if (now != last_tick)
            tick(&pool);
        last_tick = now;
    }
    for (size_t i = 0; i < pool.slot_count; i++)
        if (pool.slots[i].worker.process)
            worker_stop(&pool.slots[i].worker);
    if (pool.shows_progress)
        fputs(CLEAR_LINE, stderr);
}
