#include "verify/recorder/lines.h"

#include "support/files.h"

#include <inttypes.h>

enum {
    TOOL_SECONDS = 300,
    ADDRESSES_AT_ONCE = 2000,
};

static Job run_tool(Runner *runner, const char *const *command)
{
    Job job = {command};
    jobs_run(runner, &job, 1, 1, TOOL_SECONDS);
    return job;
}

const char *lines_check_tools(Runner *runner)
{
    Job jobs[] = {{(const char *[]){"addr2line", "--version", NULL}},
                  {(const char *[]){"nm", "--version", NULL}}};
    jobs_run(runner, jobs, COUNT_OF(jobs), COUNT_OF(jobs), TOOL_SECONDS);
    for (const Job *job = jobs; job < jobs + COUNT_OF(jobs); job++)
        if (job->failure)
            return text_format(runner->arena, "there is no working %s (it %s); install binutils",
                               job->command[0], job->failure);
    return NULL;
}

static int compare_addresses(const void *a, const void *b)
{
    return compare_numbers(((const Address *)a)->offset, ((const Address *)b)->offset);
}

// Steps through the lines of a stack's text.
typedef struct {
    const char *next;
    uint64_t offset;
    const char *path;
    size_t length; // of the path
} Cursor;

static bool next_frame(Cursor *cursor)
{
    char *end = NULL;
    cursor->offset = strtoull(cursor->next, &end, 16);
    if (*end != ' ')
        return false;
    cursor->path = end + 1;
    cursor->length = strcspn(cursor->path, "\n");
    cursor->next = cursor->path + cursor->length + (cursor->path[cursor->length] == '\n');
    return true;
}

static Module *module_at(const Lines *lines, const Cursor *cursor)
{
    vec_each (module, &lines->modules)
        if (strncmp(module->path, cursor->path, cursor->length) == 0 && !module->path[cursor->length])
            return module;
    return NULL;
}

static void collect_calls(Arena *arena, Lines *lines)
{
    vec_each (text, &lines->logs->texts) {
        for (Cursor cursor = {text->text}; text->is_stack && next_frame(&cursor);) {
            Module *module = module_at(lines, &cursor);
            if (!module) {
                vec_push(arena, &lines->modules, (Module){text_slice(arena, cursor.path, cursor.length)});
                module = &vec_last(&lines->modules);
            }
            vec_push(arena, &module->calls, (Address){cursor.offset});
        }
    }
    vec_each (module, &lines->modules) {
        vec_sort(&module->calls, compare_addresses);
        size_t kept = 0;
        vec_each (call, &module->calls)
            if (!kept || module->calls.items[kept - 1].offset != call->offset)
                module->calls.items[kept++] = *call;
        module->calls.count = kept;
    }
}

// addr2line prints each address, and then "FILE:LINE" for each function that was inlined there.
static void read_answers(Lines *lines, const char *output, Address *addresses, size_t count,
                         struct timespec built)
{
    Arena *arena = lines->runner->arena;
    Strings answers = text_split(arena, output, '\n');
    size_t seen = 0;
    vec_each (answer, &answers) {
        const char *colon = strrchr(*answer, ':');
        seen += !colon;
        uint64_t line = colon && seen && seen <= count ? strtoull(colon + 1, NULL, 10) : 0;
        size_t source =
            line ? source_index(&lines->sources, text_slice(arena, *answer, (size_t)(colon - *answer)), built)
                 : NO_SOURCE;
        if (source != NO_SOURCE)
            vec_push(arena, &addresses[seen - 1].frames, (Frame){source, line});
    }
}

static void look_up(Lines *lines, const char *module, Address *addresses, size_t count)
{
    Arena *arena = lines->runner->arena;
    struct stat status;
    for (size_t first = 0; first < count && stat(module, &status) == 0; first += ADDRESSES_AT_ONCE) {
        size_t asked = smaller(count - first, ADDRESSES_AT_ONCE);
        const char *const start[] = {"addr2line", "-a", "-i", "-e", module};
        const char **command = arena_array(arena, const char *, COUNT_OF(start) + asked + 1);
        memcpy((void *)command, (const void *)start, sizeof start);
        for (size_t i = 0; i < asked; i++)
            command[COUNT_OF(start) + i] = text_format(arena, "0x%" PRIx64, addresses[first + i].offset);
        Job job = run_tool(lines->runner, command);
        if (job.failure)
            lines->problem = text_format(arena, "addr2line %s on %s", job.failure, module);
        else
            read_answers(lines, job.out, addresses + first, asked, status.st_mtim);
    }
}

// The host's function has the kernel's symbol, but for an L before the name of a static one.
static const Text *kernel_named(Arena *arena, const Logs *logs, const char *symbol)
{
    const Text *kernel = logs_text(logs, digest_of(symbol, strlen(symbol)));
    for (const char *at = symbol; !kernel && (at = strchr(at, 'L')); at++) {
        const char *plain = text_format(arena, "%.*s%s", (int)(at - symbol), symbol, at + 1);
        kernel = logs_text(logs, digest_of(plain, strlen(plain)));
    }
    return kernel;
}

// A launch often leaves no frame in the kernel's own file, so its symbol is what leads there.
static void collect_kernels(Arena *arena, Lines *lines, Module *module)
{
    Job job = run_tool(lines->runner, (const char *[]){"nm", "--defined-only", "-p", module->path, NULL});
    Strings symbols = text_split(arena, job.out, '\n');
    vec_each (line, &symbols) {
        char *end = NULL;
        uint64_t offset = strtoull(*line, &end, 16);
        bool is_code = end[0] == ' ' && end[1] && strchr("tTwW", end[1]) && end[2] == ' ';
        const Text *kernel = is_code ? kernel_named(arena, lines->logs, end + 3) : NULL;
        if (kernel)
            vec_push(arena, &module->kernels, (Address){offset, kernel->digest});
    }
    look_up(lines, module->path, module->kernels.items, module->kernels.count);
}

static bool has_lines(const Module *module)
{
    vec_each (call, &module->calls)
        if (call->frames.count)
            return true;
    return false;
}

static size_t add_site(Arena *arena, const Lines *lines, const char *stack, Recording *recording)
{
    Frames frames = {0};
    for (Cursor cursor = {stack}; next_frame(&cursor);) {
        const Module *module = module_at(lines, &cursor);
        const Address *call = bsearch(&(Address){cursor.offset}, module->calls.items, module->calls.count,
                                      sizeof *call, compare_addresses);
        vec_each (frame, &call->frames)
            vec_push(arena, &frames, *frame);
    }
    vec_each (known, &recording->stacks)
        if (known->count == frames.count &&
            (!frames.count || memcmp(known->items, frames.items, frames.count * sizeof(Frame)) == 0))
            return (size_t)(known - recording->stacks.items);
    vec_push(arena, &recording->stacks, frames);
    return recording->stacks.count - 1;
}

Lines lines_find(Runner *runner, Logs *logs, Recording *recording)
{
    Arena *arena = runner->arena;
    Lines lines = {runner, logs, {arena, recording}};
    collect_calls(arena, &lines);
    vec_each (module, &lines.modules) {
        look_up(&lines, module->path, module->calls.items, module->calls.count);
        if (has_lines(module))
            collect_kernels(arena, &lines, module);
    }
    vec_push(arena, &recording->stacks, (Frames){0});
    vec_each (text, &logs->texts)
        text->site = text->is_stack ? add_site(arena, &lines, text->text, recording) : 0;
    return lines;
}

size_t site_of(const Logs *logs, const Entry *entry)
{
    const Text *stack = logs_text(logs, entry->text);
    return stack ? stack->site : 0;
}

// Static kernels of several files can share a symbol. Each lies nearest to the code that launches it.
static const Address *nearest_kernel(const Module *module, uint64_t symbol, const char *stack,
                                     const Lines *lines)
{
    const Address *nearest = NULL;
    uint64_t least = UINT64_MAX;
    vec_each (kernel, &module->kernels) {
        for (Cursor cursor = {stack}; kernel->symbol == symbol && next_frame(&cursor);) {
            uint64_t distance =
                larger(cursor.offset, kernel->offset) - smaller(cursor.offset, kernel->offset);
            if (module_at(lines, &cursor) == module && distance < least) {
                nearest = kernel;
                least = distance;
            }
        }
    }
    return nearest;
}

Frame definition_of(const Lines *lines, const Task *task)
{
    const Text *stack = logs_text(lines->logs, task->call->text);
    if (!stack || !task->symbol)
        return (Frame){0};
    for (Cursor cursor = {stack->text}; next_frame(&cursor);) {
        const Address *kernel = nearest_kernel(module_at(lines, &cursor), task->symbol, stack->text, lines);
        if (kernel && kernel->frames.count)
            return vec_last(&kernel->frames);
    }
    return (Frame){0};
}
