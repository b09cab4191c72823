#include "driver/parsing.h"

#include "driver/depth.h"
#include "driver/workers.h"
#include "support/files.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/statvfs.h>

enum {
    HEADER_ROOM = 200 << 20,
    LEAST_CLANG_BRACKET_DEPTH = 256,
    MOST_OPERATORS_PER_LEVEL = 8,
};

typedef struct {
    Parsing *parsing;
    Inputs inputs;
} Batch;

// Sources that live no longer than one task, so that a worker does not pile up texts.
static Sources sources_for_task(Arena *arena, const Sources *shared)
{
    Sources sources = {arena, .max_file_megabytes = shared->max_file_megabytes};
    vec_each (unsaved, &shared->unsaved)
        sources_set_unsaved(&sources, (*unsaved)->path, (*unsaved)->written, (*unsaved)->size);
    return sources;
}

static bool never_ends(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode) &&
           !text_equal(path, "/dev/null");
}

// Clang would wait on a FIFO or a device until the time limit.
static const char *endless_include(Arena *arena, Project *project, const ProjectFile *file, Map *seen)
{
    vec_each (name, &file->outline.includes) {
        const char *path = path_join(arena, file->directory, *name);
        if (never_ends(path))
            return *name;
        path = is_file(path) ? path_resolve(arena, path) : NULL;
        const char *endless =
            path && map_add_text(arena, seen, path)
                ? endless_include(arena, project, project_add(project, text_copy(project->arena, path)), seen)
                : NULL;
        if (endless)
            return endless;
    }
    return NULL;
}

static const Unit *lower_input(Arena *arena, const Parsing *parsing, const Input *input, const char **error)
{
    const char *endless = endless_include(arena, parsing->project, input->file, &(Map){0});
    if (endless) {
        *error = text_format(arena, "it includes '%s', which is not a regular file", endless);
        return NULL;
    }
    size_t limit = parsing->settings->max_depth ? (size_t)parsing->settings->max_depth : DEFAULT_MAX_DEPTH;
    Sources sources = sources_for_task(arena, parsing->project->sources);
    const Source *source = sources_get(&sources, input->file->path);
    TextDepth depth = text_depth(source ? source->text : "");
    if (depth.brackets <= limit && depth.operators <= limit * MOST_OPERATORS_PER_LEVEL) {
        ParseJob job = {input->file->path, .why_no_instances = input->limit};
        strings_extend(arena, &job.flags, &input->build.flags);
        if (depth.brackets >= LEAST_CLANG_BRACKET_DEPTH)
            vec_push(arena, &job.flags, text_format(arena, "-fbracket-depth=%zu", limit + 1));
        const Unit *unit = frontend_lower(arena, parsing->frontend, &sources, &job, error);
        if (!unit || tree_depth(arena, unit) <= limit)
            return unit;
    }
    *error =
        text_format(arena, "its code is nested more deeply than the depth limit of %zu (--max-depth)", limit);
    return NULL;
}

static bool parse_in_worker(void *context, size_t index, Arena *arena, Buffer *output)
{
    const Batch *batch = context;
    const char *error = NULL;
    const Unit *unit = lower_input(arena, batch->parsing, batch->inputs.items[index], &error);
    if (unit)
        unit_serialise(arena, unit, output);
    else
        buffer_format(arena, output, "%s", error);
    return unit;
}

static void receive_unit(void *context, size_t index, TaskResult result)
{
    const Batch *batch = context;
    Input *input = batch->inputs.items[index];
    Buffer *bytes = &result.output;
    input->unit =
        result.error ? NULL : unit_deserialise(batch->parsing->project->arena, bytes->items, bytes->count);
    input->error = input->unit || result.error ? result.error : "its worker's answer was damaged";
    input->seconds += result.seconds;
    if (result.met_limit && !input->limit)
        input->limit = result.error;
    if (input->unit)
        unit_cache_put(&batch->parsing->cache, input, bytes);
}

// Libclang aborts when it cannot finish writing a precompiled header.
static bool has_room(const char *directory)
{
    struct statvfs disk;
    struct rlimit file_size;
    return statvfs(directory, &disk) == 0 &&
           (!disk.f_blocks || disk.f_bavail * disk.f_frsize >= HEADER_ROOM) &&
           getrlimit(RLIMIT_FSIZE, &file_size) == 0 && file_size.rlim_cur >= HEADER_ROOM;
}

// Headers are precompiled even when nothing may be kept, so that a file parses alike either way.
static const char *header_directory(Parsing *parsing)
{
    const Cache *cache = parsing->project->cache;
    if (cache->is_writable && has_room(cache->directory))
        return path_join(parsing->project->arena, cache->directory, "headers");
    if (!parsing->scratch.directory)
        parsing->scratch = scratch_open(parsing->project->arena);
    return parsing->scratch.directory && has_room(parsing->scratch.directory) ? parsing->scratch.directory
                                                                              : NULL;
}

// A file with no main is a part of something larger, which is about to be looked for.
static void cover_projects(void *context)
{
    const Batch *batch = context;
    vec_each (input, &batch->inputs)
        if (!(*input)->purpose && !has_main((*input)->file))
            project_cover(batch->parsing->project, (*input)->file->directory);
}

static void run_batch(Batch *batch)
{
    run_tasks(&batch->parsing->units, batch->parsing->settings,
              &(Tasks){"parsing", batch->inputs.count, parse_in_worker, receive_unit, batch, cover_projects});
}

// A quota, or a disk that has just filled up, shows only when the writing fails.
static void retry_aborted(const Batch *batch)
{
    Frontend *frontend = batch->parsing->frontend;
    Batch again = {batch->parsing};
    vec_each (input, &batch->inputs)
        if (frontend->cache_directory && (*input)->error && strstr((*input)->error, strsignal(SIGABRT)))
            vec_push(batch->parsing->project->arena, &again.inputs, *input);
    const char *directory = frontend->cache_directory;
    frontend->cache_directory = NULL;
    run_batch(&again);
    frontend->cache_directory = directory;
}

// Nearly all the work of such a file is in the instances of its templates.
static void retry_without_instances(const Batch *batch)
{
    Batch again = {batch->parsing};
    vec_each (input, &batch->inputs)
        if ((*input)->limit)
            vec_push(batch->parsing->project->arena, &again.inputs, *input);
    run_batch(&again);
}

void parse_inputs(Parsing *parsing, const Inputs *inputs)
{
    Arena *arena = parsing->project->arena;
    Batch batch = {parsing};
    vec_each (input, inputs) {
        (*input)->was_cached = unit_cache_get(&parsing->units, &parsing->cache, *input);
        if (!(*input)->was_cached)
            vec_push(arena, &batch.inputs, *input);
    }
    if (batch.inputs.count && !parsing->frontend->cache_directory)
        parsing->frontend->cache_directory = header_directory(parsing);
    run_batch(&batch);
    retry_aborted(&batch);
    retry_without_instances(&batch);
}
