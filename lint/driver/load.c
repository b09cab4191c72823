#include "driver/loader.h"
#include "driver/parsing.h"

#include <stdio.h>

enum {
    MOST_HELPER_FILES = 24, // read only for the sake of others, headers included
};

Input *loader_input(const Loader *loader, const char *path)
{
    return map_get_text(&loader->by_path, path).pointer;
}

Input *loader_input_of(const Loader *loader, const Unit *unit)
{
    return loader_input(loader, unit_file_path(unit, UNIT_MAIN_FILE));
}

const Inputs *loader_hosts(const Loader *loader, const ProjectFile *file)
{
    static const Inputs none = {0};
    const Inputs *hosts = map_get_text(&loader->hosts, file->path).constant;
    return hosts ? hosts : &none;
}

static bool fits_budget(Loader *loader, ProjectFile *file, const char *purpose)
{
    size_t cost = project_included(&loader->project, loader->arena, file).count;
    if (!text_starts_with(purpose, "includes") && loader->helper_count + cost > MOST_HELPER_FILES)
        return false;
    loader->helper_count += cost;
    return true;
}

void loader_queue(Loader *loader, ProjectFile *file, const char *purpose)
{
    if (loader_input(loader, file->path))
        return;
    bool is_target = map_get_text(&loader->is_target, file->path).number;
    if (!is_target && !fits_budget(loader, file, purpose))
        return;
    Input *input = arena_new(loader->arena, Input, file, is_target ? NULL : purpose);
    map_slot_text(loader->arena, &loader->by_path, file->path)->pointer = input;
    vec_push(loader->arena, &loader->queue, input);
}

static int compare_inputs(const void *first, const void *second)
{
    return strcmp((*(const Input *const *)first)->file->path, (*(const Input *const *)second)->file->path);
}

static void find_hosts(Loader *loader)
{
    loader->hosts = (Map){0};
    vec_each (input, &loader->inputs) {
        const Unit *unit = (*input)->unit;
        for (uint32_t i = UNIT_MAIN_FILE + 1; unit && !is_header((*input)->file) && i < unit->files.count;
             i++) {
            const char *path = unit_file_path(unit, i);
            if (!map_get_text(&loader->is_target, path).number || text_equal(path, (*input)->file->path))
                continue;
            MapValue *hosts = map_slot_text(loader->arena, &loader->hosts, path);
            if (!hosts->pointer)
                hosts->pointer = arena_array(loader->arena, Inputs, 1);
            vec_push(loader->arena, (Inputs *)hosts->pointer, *input);
        }
    }
}

static void parse_queue(Loader *loader, Parsing *parsing)
{
    Inputs batch = loader->queue;
    loader->queue = (Inputs){0};
    vec_sort(&batch, compare_inputs);
    vec_each (input, &batch)
        (*input)->build = build_of(&loader->builds, (*input)->file);
    parse_inputs(parsing, &batch);
    if (loader->settings->verbose)
        describe_inputs(loader, &batch);
    vec_each (input, &batch) {
        if ((*input)->unit)
            find_imports(loader->arena, *input);
        vec_push(loader->arena, &loader->inputs, *input);
    }
    vec_sort(&loader->inputs, compare_inputs);
    find_hosts(loader);
}

// A header's functions that no includer calls are in no includer's unit.
static bool is_parsed_alone(const ProjectFile *target)
{
    return !is_fragment(target) || (is_header(target) && (target->outline.flags & OUTLINE_FUNCTIONS));
}

static void queue_targets(Loader *loader)
{
    const ProjectFiles *targets = &loader->discovery.targets;
    vec_each (target, targets)
        map_add_text(loader->arena, &loader->is_target, (*target)->path);
    vec_each (target, targets) {
        if (is_parsed_alone(*target))
            loader_queue(loader, *target, NULL);
        queue_includers(loader, *target);
    }
}

static void load_rounds(Loader *loader, Parsing *parsing)
{
    queue_targets(loader);
    do {
        parse_queue(loader, parsing);
        vec_each (target, &loader->discovery.targets)
            if (!loader_hosts(loader, *target)->count)
                loader_queue(loader, *target, NULL);
        link_inputs(loader);
        queue_definers(loader);
        queue_callers(loader);
    } while (loader->queue.count);
}

const char *load_groups(Arena *arena, const Settings *settings, Sources *sources, const Cache *cache,
                        Loaded *loaded, Report *report)
{
    Frontend frontend = {0};
    const char *error = frontend_init(arena, &frontend, settings->cuda_path);
    if (error)
        return error;
    if (settings->verbose)
        fprintf(stderr, "cudalint: toolkit: %s\ncudalint: cache: %s\n",
                frontend.toolkit ? frontend.toolkit : "none; using the built-in declarations",
                cache->directory ? cache->directory : "none");
    Loader loader = {arena, settings, report, {arena, sources, cache, frontend.tree}};
    loader.builds = (Builds){settings, &loader.project, report};
    error = builds_open(&loader.builds);
    if (error)
        return error;
    loader.discovery = discover_files(&loader.builds);
    Parsing parsing = {settings, &loader.project, &frontend,
                       unit_cache_open(&loader.project, &frontend, settings), .units = {.is_shared = true}};
    load_rounds(&loader, &parsing);
    scratch_close(&parsing.scratch);
    arena_adopt(arena, &parsing.units);
    *loaded = (Loaded){group_inputs(&loader)};
    report_coverage(&loader, loaded);
    return NULL;
}

const char *load_program(const Settings *settings, Sources *sources, Program *program, Report *report)
{
    Cache cache = cache_open(program->arena, !settings->no_cache);
    Loaded loaded = {0};
    const char *error = load_groups(program->arena, settings, sources, &cache, &loaded, report);
    vec_each (group, &loaded.groups)
        vec_each (input, group)
            if (!(*input)->purpose)
                program_add(program, (*input)->unit);
    return error;
}
