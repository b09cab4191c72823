// From a name to the files that have it.
#include "project/project.h"
#include "support/files.h"

static void index_add(Arena *arena, FileIndex *index, Name name, ProjectFile *file)
{
    MapValue *slot = map_slot(arena, &index->lists, &name, sizeof name);
    if (!slot->pointer)
        slot->pointer = arena_array(arena, ProjectFiles, 1);
    ProjectFiles *files = slot->pointer;
    if (!files->count || vec_last(files) != file)
        vec_push(arena, files, file);
}

static ProjectFiles index_get(const FileIndex *index, Name name)
{
    const ProjectFiles *files = map_get(&index->lists, &name, sizeof name).constant;
    return files ? *files : (ProjectFiles){0};
}

ProjectFiles project_exporters(Project *project, Name name)
{
    FileIndex *index = &project->by_exported_name;
    for (; index->file_count < project->files.count; index->file_count++) {
        ProjectFile *file = project->files.items[index->file_count];
        vec_each (exported, &file->outline.exported)
            index_add(project->arena, index, *exported, file);
    }
    return index_get(index, name);
}

// Too many names are used to index them all, and few are asked for.
ProjectFiles project_users(Project *project, Name name)
{
    MapValue *slot = map_slot(project->arena, &project->users, &name, sizeof name);
    if (!slot->pointer)
        slot->pointer = arena_array(project->arena, FileList, 1);
    FileList *users = slot->pointer;
    for (; users->file_count < project->files.count; users->file_count++)
        if (names_contain(&project->files.items[users->file_count]->outline.used, name))
            vec_push(project->arena, &users->files, project->files.items[users->file_count]);
    return users->files;
}

static Name name_of_file(const char *path)
{
    return name_of_word(path_name(path), strlen(path_name(path)));
}

ProjectFiles project_spellers(Project *project, const char *name)
{
    FileIndex *index = &project->by_included_name;
    for (; index->file_count < project->files.count; index->file_count++) {
        ProjectFile *file = project->files.items[index->file_count];
        vec_each (included, &file->outline.includes)
            index_add(project->arena, index, name_of_file(*included), file);
    }
    return index_get(index, name_of_file(name));
}

size_t count_names_used(const ProjectFile *user, const ProjectFile *file)
{
    size_t count = 0;
    vec_each (name, &file->outline.exported)
        count += names_contain(&user->outline.used, *name);
    vec_each (name, &file->outline.internal)
        count += names_contain(&user->outline.used, *name);
    return count;
}
