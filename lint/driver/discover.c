#include "driver/discover.h"

#include "support/files.h"

typedef struct {
    const Settings *settings;
    Project *project;
    Report *report;
    Map seen;
    Map named;
    Strings paths;
} Walk;

static void add_unreadable(const Walk *walk, const char *path, const char *cause)
{
    Arena *arena = walk->project->arena;
    vec_push(arena, &walk->report->notices, (Notice){NOTICE_NOT_ANALYSED, path, text_copy(arena, cause)});
}

static bool is_new(Walk *walk, const char *path)
{
    if (!map_add_text(walk->project->arena, &walk->seen, path))
        return false;
    return !configs_exclude(walk->settings->configs, path);
}

static void visit_directory(Walk *walk, const char *path, bool is_named)
{
    const Directory *directory = tree_list(walk->project->tree, path);
    if ((directory->is_environment && !is_named) || !is_new(walk, path))
        return;
    if (directory->error)
        add_unreadable(walk, path, strerror(directory->error));
    vec_each (file, &directory->files)
        if (is_new(walk, *file))
            vec_push(walk->project->arena, &walk->paths, *file);
    vec_each (inner, &directory->subdirectories)
        visit_directory(walk, *inner, false);
    vec_each (inner, &directory->linked_directories)
        visit_directory(walk, *inner, false);
}

static void visit_named(Walk *walk, const char *path)
{
    if (is_directory(path)) {
        visit_directory(walk, path, true);
        return;
    }
    map_add_text(walk->project->arena, &walk->named, path);
    if (is_new(walk, path))
        vec_push(walk->project->arena, &walk->paths, path);
}

static bool is_wanted(Project *project, ProjectFile *file)
{
    // A header that only declares things has nothing to lint.
    if (file->kind == FILE_HEADER)
        return (file->outline.flags & OUTLINE_CUDA) && (file->outline.flags & OUTLINE_FUNCTIONS);
    return uses_cuda(project, file);
}

static void classify(Walk *walk, ProjectFile *file, Discovery *discovery)
{
    Project *project = walk->project;
    if (!map_get_text(&walk->named, file->path).number && !is_wanted(project, file))
        map_add_text(project->arena, &discovery->bystanders, file->path);
    else if (file->outline.contents || sources_get(project->sources, file->path))
        vec_push(project->arena, &discovery->targets, file);
    else
        add_unreadable(walk, file->path, sources_failure(project->sources, file->path));
}

Discovery discover_files(Builds *builds)
{
    Project *project = builds->project;
    Walk walk = {builds->settings, project, builds->report};
    vec_each (named, &walk.settings->paths)
        visit_named(&walk, path_resolve(project->arena, *named));
    strings_sort(&walk.paths);
    vec_each (path, &walk.paths) {
        const char *directory = path_directory(project->arena, *path);
        builds_database(builds, directory);
        project_add(project, *path);
    }
    Discovery discovery = {0};
    vec_each (path, &walk.paths)
        classify(&walk, project_lookup(project, *path), &discovery);
    return discovery;
}
