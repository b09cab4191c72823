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

static void add_edge(Project *project, ProjectFile *from, ProjectFile *to)
{
    if (from != to) {
        vec_push(project->arena, &from->includes, to);
        vec_push(project->arena, &to->includers, from);
    }
}

static ProjectFile *included_file(Project *project, const ProjectFile *from, const char *name)
{
    const Strings *namesakes = map_get_text(&project->by_name, path_name(name)).constant;
    ProjectFile *found = namesakes ? beside(project, from, name) : NULL;
    if (found || !namesakes)
        return found;
    const char *path =
        project_find_among(project->tree, path_directory(project->arena, from->path), name, namesakes);
    return path ? project_lookup(project, path) : NULL;
}

void project_link_includes(Project *project)
{
    if (project->linked_count == project->files.count)
        return;
    project->linked_count = project->files.count;
    vec_each (file, &project->files)
        (*file)->includes.count = (*file)->includers.count = 0;
    vec_each (file, &project->files) {
        vec_each (name, &(*file)->outline.includes) {
            ProjectFile *found = included_file(project, *file, *name);
            if (found)
                add_edge(project, *file, found);
        }
    }
}

static ProjectFiles reachable(Project *project, Arena *arena, ProjectFile *start, bool upwards)
{
    ProjectFiles found = {0};
    start->last_visit = ++project->visit_count;
    vec_push(arena, &found, start);
    for (size_t i = 0; i < found.count; i++) {
        const ProjectFiles *edges = upwards ? &found.items[i]->includers : &found.items[i]->includes;
        vec_each (next, edges) {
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

static bool leads_to(const Project *project, ProjectFile *file, const ProjectFile *wanted)
{
    if (file->last_visit == project->visit_count)
        return false;
    file->last_visit = project->visit_count;
    vec_each (next, &file->includes)
        if (leads_to(project, *next, wanted))
            return true;
    return file == wanted;
}

bool project_includes(Project *project, ProjectFile *file, const char *header)
{
    project->visit_count++;
    return leads_to(project, file, project_lookup(project, header));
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

bool is_fragment(const ProjectFile *file)
{
    vec_each (includer, &file->includers) {
        const char *path = (*includer)->path;
        if (!has_main(file) && strncmp(path, file->path, (size_t)(path_name(path) - path)) == 0)
            return true;
    }
    return is_header(file);
}

bool uses_cuda(Project *project, ProjectFile *file)
{
    Arena scratch = {0};
    ProjectFiles included = project_included(project, &scratch, file);
    bool found =
        (file->kind != FILE_HOST && file->kind != FILE_HEADER) || (file->outline.flags & OUTLINE_CUDA);
    vec_each (part, &included)
        found |= (*part)->outline.flags & OUTLINE_GPU_WORK;
    arena_free(&scratch);
    return found;
}
