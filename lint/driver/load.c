#include "driver/load.h"

#include "driver/discover.h"
#include "driver/unit_cache.h"
#include "driver/workers.h"
#include "frontend/frontend.h"
#include "support/files.h"

typedef struct {
    const Settings *settings;
    Sources *sources;
    Frontend frontend;
    Strings files;
} Load;

static const char *cache_directory(Arena *arena)
{
    const char *chosen = getenv("CUDALINT_CACHE_DIR");
    const char *xdg = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    if (chosen && *chosen)
        return chosen;
    if (xdg && *xdg)
        return path_join(arena, xdg, "cudalint");
    return home && *home ? path_join(arena, home, ".cache/cudalint") : NULL;
}

static bool lower_file(void *context, size_t index, Arena *arena, Buffer *output)
{
    Load *load = context;
    ParseJob job = {load->files.items[index], load->settings->compiler_flags};
    const char *error = NULL;
    const Unit *unit = unit_cache_get(arena, &load->frontend, load->sources, &job);
    if (!unit && (unit = frontend_lower(arena, &load->frontend, load->sources, &job, &error)))
        unit_cache_put(arena, &load->frontend, load->sources, &job, unit);
    if (unit)
        unit_serialise(arena, unit, output);
    else
        buffer_format(arena, output, "%s", error);
    return unit;
}

static Notice notice_of_problem(Sources *sources, const Unit *unit, const Problem *problem)
{
    const Source *source =
        problem->span.file ? sources_get(sources, unit_file_path(unit, problem->span.file)) : NULL;
    return (Notice){NOTICE_PARTLY_ANALYSED,
                    unit_file_path(unit, UNIT_MAIN_FILE),
                    unit_string(unit, problem->cause),
                    problem->cure ? unit_string(unit, problem->cure) : NULL,
                    {source, problem->span.begin, problem->span.end}};
}

const char *load_program(const Settings *settings, Sources *sources, Program *program, Report *report)
{
    Arena *arena = program->arena;
    Load load = {settings,
                 sources,
                 {.cache_directory = cache_directory(arena)},
                 discover_files(arena, sources, &settings->paths, report)};
    const char *error = frontend_init(arena, &load.frontend, settings->cuda_path);
    if (error)
        return error;
    TaskResult *results = run_tasks(arena, lower_file, &load, load.files.count, settings->jobs);
    report->file_count = load.files.count;
    for (size_t i = 0; i < load.files.count; i++) {
        const Unit *unit = results[i].error
                               ? NULL
                               : unit_deserialise(arena, results[i].output.items, results[i].output.count);
        if (!unit) {
            vec_push(
                arena, &report->notices,
                (Notice){NOTICE_NOT_ANALYSED, load.files.items[i],
                         .cause = results[i].error ? results[i].error : "its worker's output was damaged"});
            continue;
        }
        program_add(program, unit);
        if (unit->problems.count)
            vec_push(arena, &report->notices, notice_of_problem(sources, unit, &unit->problems.items[0]));
    }
    return NULL;
}
