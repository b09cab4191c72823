#include "project/project.h"
#include "project/resolve.h"
#include "support/files.h"

#include <limits.h>

// Where `name` leads from the including file's own directory.
static ProjectFile *beside(const Project *project, const ProjectFile *from, const char *name)
{
    size_t length = (size_t)(path_name(from->path) - from->path);
    for (; text_starts_with(name, "./") || text_starts_with(name, "../"); name = strchr(name, '/') + 1)
        if (name[1] == '.' && length > 1)
            length = (size_t)((const char *)memrchr(from->path, '/', length - 1) + 1 - from->path);
    char path[PATH_MAX];
    if (length + strlen(name) >= sizeof path)
        return NULL;
    memcpy(path, from->path, length);
    memcpy(path + length, name, strlen(name) + 1);
    return project_lookup(project, path);
}

static ProjectFile *included_file(Project *project, const ProjectFile *from, const char *name)
{
    const Strings *namesakes = map_get_text(&project->by_name, path_name(name)).constant;
    ProjectFile *found = namesakes ? beside(project, from, name) : NULL;
    if (found || !namesakes)
        return found;
    const char *path = project_find_among(project->tree, from->directory, name, namesakes);
    return path ? project_lookup(project, path) : NULL;
}

static ProjectFiles includes_of(Project *project, ProjectFile *file)
{
    if (file->includes.file_count == project->files.count)
        return file->includes.files;
    project_cover(project, file->directory);
    file->includes = (FileList){.file_count = project->files.count};
    vec_each (name, &file->outline.includes) {
        ProjectFile *found = included_file(project, file, *name);
        if (found && found != file)
            vec_push(project->arena, &file->includes.files, found);
    }
    return file->includes.files;
}

static int compare_files(const void *first, const void *second)
{
    return strcmp((*(const ProjectFile *const *)first)->path, (*(const ProjectFile *const *)second)->path);
}

static ProjectFiles includers_of(Project *project, ProjectFile *file)
{
    if (file->includers.file_count == project->files.count)
        return file->includers.files;
    project_cover(project, file->directory);
    file->includers = (FileList){.file_count = project->files.count};
    ProjectFiles spellers = project_spellers(project, file->path);
    vec_each (speller, &spellers) {
        vec_each (name, &(*speller)->outline.includes) {
            if (*speller != file && text_equal(path_name(*name), path_name(file->path)) &&
                included_file(project, *speller, *name) == file) {
                vec_push(project->arena, &file->includers.files, *speller);
                break;
            }
        }
    }
    vec_sort(&file->includers.files, compare_files);
    return file->includers.files;
}

static ProjectFiles reachable(Project *project, Arena *arena, ProjectFile *start, bool upwards)
{
    ProjectFiles found = {0};
    start->last_visit = ++project->visit_count;
    vec_push(arena, &found, start);
    for (size_t i = 0; i < found.count; i++) {
        ProjectFiles edges = (upwards ? includers_of : includes_of)(project, found.items[i]);
        vec_each (next, &edges) {
            if ((*next)->last_visit != project->visit_count)
                vec_push(arena, &found, *next);
            (*next)->last_visit = project->visit_count;
        }
    }
    return found;
}

ProjectFiles project_included(Project *project, Arena *arena, ProjectFile *file)
{
    return reachable(project, arena, file, false);
}

ProjectFiles project_including(Project *project, Arena *arena, ProjectFile *file)
{
    return reachable(project, arena, file, true);
}

static bool leads_to(Project *project, ProjectFile *file, const ProjectFile *wanted)
{
    if (file->last_visit == project->visit_count)
        return false;
    file->last_visit = project->visit_count;
    ProjectFiles includes = includes_of(project, file);
    vec_each (next, &includes)
        if (leads_to(project, *next, wanted))
            return true;
    return file == wanted;
}

bool project_includes(Project *project, ProjectFile *file, const char *header)
{
    project_cover(project, file->directory);
    project->visit_count++;
    return leads_to(project, file, project_lookup(project, header));
}

ProjectFiles project_compiled_with(Project *project, Arena *arena, ProjectFile *file)
{
    ProjectFiles including = project_including(project, arena, file);
    ProjectFiles sources = {0};
    vec_each (includer, &including)
        if (!is_fragment(project, *includer))
            vec_push(arena, &sources, *includer);
    return sources;
}

// Whether the directory that `path` names at `offset` holds a main.
static bool side_has_main(const Project *project, const char *path, size_t offset)
{
    const char *end = strchr(path + offset, '/');
    return end && map_get(&project->with_main, path, (size_t)(end - path)).number;
}

bool project_separates(const Project *project, const char *a, const char *b)
{
    size_t common = 0;
    while (a[common] && a[common] == b[common])
        common++;
    return side_has_main(project, a, common) && side_has_main(project, b, common);
}

bool is_fragment(Project *project, ProjectFile *file)
{
    if (is_header(file) || has_main(file))
        return is_header(file);
    ProjectFiles includers = includers_of(project, file);
    vec_each (includer, &includers)
        if (path_is_within(file->path, (*includer)->directory))
            return true;
    return false;
}

// Eigen's tests, say, which include its GPU code and use none of it.
static bool exercises_vendored_library(Project *project, const ProjectFile *file)
{
    const char *root = project_root(project->tree, file->directory);
    bool is_exercise = false;
    for (const Directory *level = tree_read(project->tree, file->directory);
         level && !text_equal(level->path, root); level = level->parent) {
        if (is_exercise &&
            (tree_holds(project->tree, level->path, "LICENSE* COPYING*") ||
             text_among(
                 path_name(level->path),
                 "third_party third-party thirdparty 3rdparty external extern vendor deps dependencies")))
            return true;
        is_exercise |=
            text_among(path_name(level->path), "test tests failtest bench benchmarks doc demos examples");
    }
    return false;
}

bool uses_cuda(Project *project, ProjectFile *file)
{
    if ((file->kind != FILE_HOST && file->kind != FILE_HEADER) || (file->outline.flags & OUTLINE_CUDA))
        return true;
    if (exercises_vendored_library(project, file))
        return false;
    Arena scratch = {0};
    ProjectFiles included = project_included(project, &scratch, file);
    bool found = false;
    vec_each (part, &included)
        found |= (*part)->outline.flags & OUTLINE_GPU_WORK;
    arena_free(&scratch);
    return found;
}
