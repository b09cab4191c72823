#include "driver/loader.h"

#include <stdio.h>

enum {
    CALLS_FROM_CUDA = 2, // how many calls away from a CUDA file plain C++ is looked for
};

Input *loader_input(const Loader *loader, const char *path)
{
    return map_get_text(&loader->by_path, path).pointer;
}

Input *loader_input_of(const Loader *loader, const Unit *unit)
{
    return loader_input(loader, unit_file_path(unit, UNIT_MAIN_FILE));
}

Input *loader_queue(Loader *loader, ProjectFile *file, const char *purpose)
{
    MapValue *slot = map_slot_text(loader->arena, &loader->by_path, file->path);
    if (!slot->pointer) {
        slot->pointer =
            arena_new(loader->arena, Input, file, purpose ? text_copy(loader->arena, purpose) : NULL);
        vec_push(loader->arena, &loader->queue, (Input *)slot->pointer);
    }
    return slot->pointer;
}

static void parse_queue(Loader *loader)
{
    Inputs batch = loader->queue;
    loader->queue = (Inputs){0};
    inputs_sort(&batch);
    vec_each (input, &batch)
        (*input)->build = build_of(&loader->builds, (*input)->file);
    parse_inputs(&loader->parsing, &batch);
    if (loader->settings->verbose)
        describe_inputs(loader, &batch);
}

static void queue_hosts(Loader *loader, LintedFile *target)
{
    if (has_main(target->file))
        return;
    Arena scratch = {0};
    Hosts hosts = choose_hosts(&loader->project, &scratch, target->file);
    vec_each (host, &hosts.chosen)
        vec_push(loader->arena, &target->hosts, loader_queue(loader, *host, "includes a named file"));
    vec_each (host, &hosts.left_out)
        vec_push(loader->arena, &target->hosts_left_out, *host);
    arena_free(&scratch);
}

// The preprocessor may leave out what an outline has a file include.
static void confirm_hosts(LintedFile *target)
{
    size_t kept = 0;
    vec_each (host, &target->hosts)
        if (input_holds(*host, target->file->path))
            target->hosts.items[kept++] = *host;
    target->hosts.count = kept;
}

// A header that lacks another one would not parse alone either, and is then checked in its hosts.
static bool lacks_header(Project *project, const LintedFile *target)
{
    const Unit *unit = target->hosts.items[0]->unit;
    Arena scratch = {0};
    Map included = files_read_with(project, &scratch, target->file);
    bool lacks = false;
    vec_each (problem, &unit->problems) {
        const ProjectFile *place = problem->is_missing_header
                                       ? project_lookup(project, unit_file_path(unit, problem->span.file))
                                       : NULL;
        lacks |= place && map_get(&included, (const void *)&place, sizeof(ProjectFile *)).number;
    }
    arena_free(&scratch);
    return lacks;
}

// A header's functions that no includer calls are in no includer's unit.
static bool is_parsed_alone(Project *project, const LintedFile *target)
{
    return !target->hosts.count ||
           (is_header(target->file) && (target->file->outline.flags & OUTLINE_FUNCTIONS) &&
            !lacks_header(project, target));
}

static void parse_targets(Loader *loader)
{
    Project *project = &loader->project;
    // A lone source is nearly always compiled for itself, so its parse need not wait for the project's index.
    if (loader->discovery.targets.count == 1 && loader->discovery.targets.items[0]->kind == FILE_CUDA) {
        loader_queue(loader, loader->discovery.targets.items[0], NULL);
        parse_queue(loader);
    }
    vec_each (file, &loader->discovery.targets)
        vec_push(loader->arena, &loader->targets,
                 (LintedFile){*file, is_fragment(project, *file) ? NULL : loader_queue(loader, *file, NULL)});
    vec_each (target, &loader->targets)
        queue_hosts(loader, target);
    parse_queue(loader);
    vec_each (target, &loader->targets) {
        confirm_hosts(target);
        if (is_parsed_alone(project, target))
            target->own = loader_queue(loader, target->file, NULL);
    }
    parse_queue(loader);
}

static void add_neighbourhood(Loader *loader, Input *input, Inputs hosts)
{
    if (!input->unit || input->is_checked)
        return;
    input->is_checked = true;
    Neighbourhood *neighbourhood =
        arena_new(loader->arena, Neighbourhood, loader, input, hosts,
                  &configs_for(loader->settings->configs, input->file->path)->wrappers);
    vec_push(loader->arena, &neighbourhood->members, input);
    vec_push(loader->arena, &loader->neighbourhoods, neighbourhood);
}

static void add_targets(Loader *loader)
{
    vec_each (target, &loader->targets)
        vec_each (host, &target->hosts)
            add_neighbourhood(loader, *host, (Inputs){0});
    vec_each (target, &loader->targets) {
        const Unit *unit = target->own ? target->own->unit : NULL;
        if (unit && !(unit->problems.count && target->hosts.count && is_header(target->file)))
            add_neighbourhood(loader, target->own, is_header(target->file) ? target->hosts : (Inputs){0});
    }
}

// Plain C++ may time a launch, or read a buffer too early, through the functions that it calls.
static void add_users_of_targets(Loader *loader)
{
    Arena scratch = {0};
    ProjectFiles used = loader->discovery.bystanders.count ? loader->discovery.targets : (ProjectFiles){0};
    ProjectFiles found = {0};
    Map seen = {0};
    for (int calls = 0; calls < CALLS_FROM_CUDA; calls++) {
        ProjectFiles next = {0};
        vec_each (file, &used) {
            Arena temporary = {0};
            ProjectFiles users =
                is_header(*file) ? (ProjectFiles){0} : possible_users(&loader->project, &temporary, *file);
            vec_each (user, &users) {
                if (!is_bystander(&loader->discovery, *user) || !map_add_text(&scratch, &seen, (*user)->path))
                    continue;
                loader_queue(loader, *user, "may call a named file");
                vec_push(&scratch, &next, *user);
                vec_push(&scratch, &found, *user);
            }
            arena_free(&temporary);
        }
        used = next;
    }
    parse_queue(loader);
    vec_each (file, &found)
        add_neighbourhood(loader, loader_input(loader, (*file)->path), (Inputs){0});
    arena_free(&scratch);
}

static void grow_neighbourhoods(Loader *loader)
{
    for (bool is_growing = true; is_growing; parse_queue(loader)) {
        is_growing = false;
        for (size_t i = 0; i < loader->neighbourhoods.count; i++) {
            Neighbourhood *neighbourhood = loader->neighbourhoods.items[i];
            if (neighbourhood->is_complete)
                continue;
            neighbourhood_grow(neighbourhood);
            is_growing |= !neighbourhood->is_complete;
            vec_each (caller, &neighbourhood->calling_members)
                if (neighbourhood->reaches_gpu && is_bystander(&loader->discovery, (*caller)->file))
                    add_neighbourhood(loader, *caller, (Inputs){0});
        }
    }
}

static const char *loader_open(Loader *loader, Sources *sources, const Cache *cache)
{
    const Settings *settings = loader->settings;
    const char *error = frontend_init(loader->arena, &loader->frontend, settings->cuda_path);
    if (error)
        return error;
    if (settings->verbose)
        fprintf(stderr, "cudalint: toolkit: %s\ncudalint: cache: %s\n",
                loader->frontend.toolkit ? loader->frontend.toolkit : "none; using the built-in declarations",
                cache->directory ? cache->directory : "none");
    loader->project = (Project){loader->arena, sources, cache, loader->frontend.tree, (size_t)settings->jobs};
    loader->builds = (Builds){settings, &loader->project, loader->report};
    error = builds_open(&loader->builds);
    if (error)
        return error;
    loader->discovery = discover_files(&loader->builds);
    loader->parsing = (Parsing){settings, &loader->project, &loader->frontend,
                                unit_cache_open(&loader->project, &loader->frontend, settings),
                                .units = {.is_shared = true}};
    return NULL;
}

static void loader_close(Loader *loader)
{
    scratch_close(&loader->parsing.scratch);
    arena_adopt(loader->arena, &loader->parsing.units);
}

const char *load_neighbourhoods(Loader *loader, Sources *sources, const Cache *cache)
{
    const char *error = loader_open(loader, sources, cache);
    if (error)
        return error;
    parse_targets(loader);
    add_targets(loader);
    add_users_of_targets(loader);
    grow_neighbourhoods(loader);
    loader_close(loader);
    report_coverage(loader);
    return NULL;
}

const char *load_program(const Settings *settings, Sources *sources, Program *program, Report *report)
{
    Cache cache = cache_open(program->arena, !settings->no_cache);
    Loader loader = {program->arena, settings, report};
    const char *error = loader_open(&loader, sources, &cache);
    if (error)
        return error;
    vec_each (file, &loader.discovery.targets)
        loader_queue(&loader, *file, NULL);
    Inputs inputs = loader.queue;
    parse_queue(&loader);
    loader_close(&loader);
    vec_each (input, &inputs)
        if ((*input)->unit)
            program_add(program, (*input)->unit);
    return NULL;
}
