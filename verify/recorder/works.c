// The GPU's work, summed by what it was and by the stack that queued it.
#include "verify/recorder/summary.h"

typedef VEC(const Task *) Tasks;

static int compare_origins(const Task *a, const Task *b)
{
    int order = compare_numbers(a->call->text, b->call->text);
    order = order ? order : compare_numbers(a->symbol, b->symbol);
    return order ? order : compare_numbers(a->kind, b->kind);
}

static int compare_tasks(const void *first, const void *second)
{
    const Task *a = *(const Task *const *)first;
    const Task *b = *(const Task *const *)second;
    int order = compare_origins(a, b);
    return order ? order : compare_numbers((uintptr_t)a->call, (uintptr_t)b->call);
}

// The host's time comes from the median, since a first call also loads its module and sets CUPTI up.
static RecordedWork sum_up(const Lines *lines, const Task *const *tasks, size_t count, uint64_t *host_times)
{
    const Text *symbol = logs_text(lines->logs, tasks[0]->symbol);
    RecordedWork work = {tasks[0]->kind, site_of(lines->logs, tasks[0]->call), definition_of(lines, tasks[0]),
                         symbol ? symbol->text : "-"};
    for (size_t i = 0; i < count; i++) {
        // The driver may carry one copy out in several parts.
        work.count += !i || work.kind == CALL_LAUNCH || tasks[i]->call != tasks[i - 1]->call;
        work.gpu_total += tasks[i]->end - tasks[i]->begin;
        host_times[i] = tasks[i]->host_time;
    }
    work.host_total = median_of(host_times, count) * count;
    return work;
}

void add_works(Arena *arena, const Lines *lines, Recording *recording)
{
    Tasks tasks = {0};
    vec_each (process, &lines->logs->processes)
        vec_each (task, &process->tasks)
            if (!task->is_unfinished)
                vec_push(arena, &tasks, task);
    vec_sort(&tasks, compare_tasks);
    uint64_t *scratch = arena_array(arena, uint64_t, tasks.count);
    for (size_t first = 0, end = 0; first < tasks.count; first = end) {
        while (end < tasks.count && !compare_origins(tasks.items[first], tasks.items[end]))
            end++;
        RecordedWork work = sum_up(lines, tasks.items + first, end - first, scratch);
        if (work.stack || work.definition.line)
            vec_push(arena, &recording->works, work);
    }
}
