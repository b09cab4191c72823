#include "driver/builds.h"

#include "support/files.h"

#include <unistd.h>

static const char *read_database(Builds *builds, const char *path, const Database **result)
{
    Project *project = builds->project;
    Database *database = arena_array(project->arena, Database, 1);
    const char *error = database_read(project->arena, path, database);
    if (error)
        return error;
    vec_each (command, &database->commands)
        if (file_kind(command->file) != FILE_OTHER && !project_lookup(project, command->file) &&
            is_file(command->file))
            project_add(project, path_resolve(project->arena, command->file));
    *result = database;
    return NULL;
}

const char *builds_open(Builds *builds)
{
    Arena *arena = builds->project->arena;
    const char *named = builds->settings->database;
    if (!named)
        return NULL;
    const char *path = path_resolve(arena, named);
    if (!is_file(path))
        path = database_in(arena, path);
    if (!path)
        return text_format(arena, "no compile_commands.json in '%s'", named);
    const char *error = read_database(builds, path, &builds->chosen);
    return error ? text_format(arena, "cannot use '%s': %s", path, error) : NULL;
}

static const Database *find_database(Builds *builds, const char *directory)
{
    Arena *arena = builds->project->arena;
    const char *path = database_in(arena, directory);
    const Database *database = NULL;
    const char *error = path ? read_database(builds, path, &database) : NULL;
    if (error)
        vec_push(
            arena, &builds->report->notices,
            (Notice){NOTICE_PARTLY_ANALYSED, path, text_format(arena, "its flags are not used: %s", error)});
    if (path || access(path_join(arena, directory, ".git"), F_OK) == 0 || text_equal(directory, "/"))
        return database;
    const char *parent = path_directory(arena, directory);
    return is_shared_folder(arena, parent) ? NULL : builds_database(builds, parent);
}

const Database *builds_database(Builds *builds, const char *directory)
{
    if (builds->chosen)
        return builds->chosen;
    static const Database none = {0};
    MapValue *slot = map_slot_text(builds->project->arena, &builds->by_directory, directory);
    if (!slot->constant) {
        const Database *found = find_database(builds, directory);
        slot->constant = found ? found : &none;
    }
    return slot->constant == &none ? NULL : slot->constant;
}

static const CompileCommand *command_for(Project *project, const Database *database, ProjectFile *file)
{
    const CompileCommand *own = database_find(project->arena, database, file->path);
    if (own)
        return own;
    ProjectFiles including = project_including(project, project->arena, file);
    vec_each (includer, &including) {
        const CompileCommand *command = database_find(project->arena, database, (*includer)->path);
        if (command)
            return command;
    }
    return database_nearest(database, file->path);
}

// nvcc adds these to every command line.
static void add_environment(Arena *arena, const ProjectFile *file, const char *variable, BuildFlags *flags)
{
    const char *value = file->kind == FILE_HOST ? NULL : getenv(variable);
    Strings words = flags_split(arena, value ? value : "");
    flags_translate(arena, flags, &words, ".", COMPILER_NVCC);
}

Build build_of(Builds *builds, ProjectFile *file)
{
    Arena *arena = builds->project->arena;
    Build build = {.database = builds_database(builds, path_directory(arena, file->path))};
    build.command = build.database ? command_for(builds->project, build.database, file) : NULL;
    BuildFlags flags = {0};
    add_environment(arena, file, "NVCC_PREPEND_FLAGS", &flags);
    if (build.command)
        command_add_flags(arena, build.command, &flags);
    add_environment(arena, file, "NVCC_APPEND_FLAGS", &flags);
    Strings configured = configs_flags(builds->settings->configs, file->path);
    flags_translate(arena, &flags, &configured, configs_directory(builds->settings->configs, file->path),
                    COMPILER_UNKNOWN);
    flags_translate(arena, &flags, &builds->settings->compiler_flags, ".", COMPILER_UNKNOWN);
    build.flags = flags_for_clang(arena, &flags);
    build.ignored = flags.ignored;
    return build;
}
