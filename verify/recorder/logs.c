#include "verify/recorder/logs.h"

#include "support/files.h"

static int compare_texts(const void *a, const void *b)
{
    return compare_numbers(((const Text *)a)->digest, ((const Text *)b)->digest);
}

static int compare_beginnings(const void *a, const void *b)
{
    return compare_numbers((*(const Entry *const *)a)->begin, (*(const Entry *const *)b)->begin);
}

static int compare_correlations(const void *a, const void *b)
{
    return compare_numbers((*(const Entry *const *)a)->correlation, (*(const Entry *const *)b)->correlation);
}

static int compare_tasks(const void *a, const void *b)
{
    return compare_numbers(((const Task *)a)->begin, ((const Task *)b)->begin);
}

static int compare_values(const void *a, const void *b)
{
    return compare_numbers(*(const uint64_t *)a, *(const uint64_t *)b);
}

uint64_t median_of(uint64_t *numbers, size_t count)
{
    qsort(numbers, count, sizeof *numbers, compare_values);
    return (numbers[(count - 1) / 2] + numbers[count / 2]) / 2;
}

Text *logs_text(const Logs *logs, uint64_t digest)
{
    return logs->texts.count
               ? bsearch(&(Text){digest}, logs->texts.items, logs->texts.count, sizeof(Text), compare_texts)
               : NULL;
}

size_t entries_bound(const Entries *entries, const Entry *key, int (*compare)(const void *, const void *))
{
    size_t low = 0;
    for (size_t high = entries->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (compare((const void *)&entries->items[middle], (const void *)&key) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

size_t entries_from(const Entries *entries, uint64_t time)
{
    return entries_bound(entries, &(Entry){.begin = time}, compare_beginnings);
}

// The GPU's clock is mapped to the host's only within microseconds, and no work begins before it is queued.
static Task task_of(const Entry *call, const Entry *work)
{
    Task task = {call, work->text, work->detail, !work->end, call->begin, call->begin};
    if (work->end) {
        task.begin = larger(work->begin, call->begin);
        task.end = task.begin + work->end - work->begin;
    }
    return task;
}

// A call can have no work, as while a graph is captured. It has lost its work if the log was not finished.
static void add_tasks(Arena *arena, Logs *logs, Process *process, const LogHeader *header, Entries *works)
{
    vec_sort(works, compare_correlations);
    uint64_t complete_until = header->is_full || header->has_losses ? 0 : header->flushed_at;
    uint64_t place = 0;      // the stack of the latest call
    uint64_t ends = 0;       // all work so far
    uint64_t others_end = 0; // the work from before that place's latest calls
    vec_each (entry, &process->calls) {
        const Entry *call = *entry;
        if (call->detail >= CALL_WORK_COUNT)
            continue;
        others_end = call->text == place ? others_end : ends;
        place = call->text;
        size_t first = process->tasks.count;
        for (size_t i = entries_bound(works, call, compare_correlations);
             i < works->count && works->items[i]->correlation == call->correlation; i++) {
            vec_push(arena, &process->tasks, task_of(call, works->items[i]));
            ends = larger(ends, vec_last(&process->tasks).end);
        }
        if (first == process->tasks.count && call->end >= complete_until)
            vec_push(arena, &process->tasks, task_of(call, &(Entry){.detail = call->detail}));
        // A graph's tasks share one call.
        for (size_t i = first; i < process->tasks.count; i++) {
            Task *task = &process->tasks.items[i];
            task->host_time =
                excess(call->end, larger(call->begin, others_end)) / (process->tasks.count - first);
            if (task->is_unfinished && !logs->loss)
                logs->loss = "the program ended before the times of its last GPU work were known";
        }
    }
    vec_sort(&process->tasks, compare_tasks);
}

static void add_process(Arena *arena, Logs *logs, const LogHeader *header, size_t count)
{
    Process process = {0};
    Entries works = {0};
    const Entry *entries = (const Entry *)(header + 1);
    const char *text = NULL;
    for (const Entry *entry = entries; entry < entries + count; entry++) {
        Entries *const lists[] = {[ENTRY_READING] = &process.readings,
                                  [ENTRY_CALL] = &process.calls,
                                  [ENTRY_WORK] = &works,
                                  [ENTRY_OVERHEAD] = &process.overheads};
        if (entry->kind == ENTRY_TEXT) {
            uint64_t length = entries_for_text(entry->value);
            if (length >= (uint64_t)(entries + count - entry))
                break;
            text = text_slice(arena, (const char *)(entry + 1), entry->value);
            vec_push(arena, &logs->texts, (Text){entry->text, text, text_ends_with(text, "\n")});
            entry += length;
        } else if (entry->kind == ENTRY_PROBLEM) {
            logs->problem = text;
        } else if (entry->kind < COUNT_OF(lists)) {
            vec_push(arena, lists[entry->kind], entry);
        }
    }
    vec_each (work, &works)
        logs->gpu_time += excess((*work)->end, (*work)->begin);
    vec_sort(&process.readings, compare_beginnings);
    vec_sort(&process.calls, compare_beginnings);
    vec_sort(&process.overheads, compare_beginnings);
    if (header->has_losses)
        logs->loss = "CUPTI dropped some of its records";
    if (header->is_full)
        logs->loss = "the log of a process filled the temporary folder or its limit of 1 GiB";
    add_tasks(arena, logs, &process, header, &works);
    vec_push(arena, &logs->processes, process);
}

Logs logs_read(Arena *arena, const char *folder)
{
    Logs logs = {0};
    Strings names = {0};
    list_directory(arena, folder, &names);
    vec_each (name, &names) {
        Buffer bytes;
        if (!file_read(arena, path_join(arena, folder, *name), &bytes) || bytes.count < sizeof(LogHeader)) {
            logs.loss = "the log of a process could not be written to the temporary folder";
            continue;
        }
        const LogHeader *header = (const void *)bytes.items;
        add_process(arena, &logs, header,
                    smaller(header->count, (bytes.count - sizeof *header) / sizeof(Entry)));
    }
    vec_sort(&logs.texts, compare_texts);
    size_t kept = 0;
    vec_each (text, &logs.texts)
        if (!kept || logs.texts.items[kept - 1].digest != text->digest)
            logs.texts.items[kept++] = *text;
    logs.texts.count = kept;
    return logs;
}
