#include "frontend/database.h"

#include "project/tree.h"
#include "support/files.h"

#include <jansson.h>

typedef VEC(const CompileCommand *) CompileCommands;

const char *database_in(Arena *arena, const char *directory)
{
    static const char *const places[] = {"compile_commands.json", "build/compile_commands.json"};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const char *path = path_join(arena, directory, places[i]);
        if (is_file(path))
            return path;
    }
    return NULL;
}

static const char *string_of(Arena *arena, const json_t *value)
{
    return json_is_string(value) ? text_copy(arena, json_string_value(value)) : NULL;
}

static bool add_command(Arena *arena, Database *database, const json_t *entry)
{
    const char *directory = string_of(arena, json_object_get(entry, "directory"));
    const char *file = string_of(arena, json_object_get(entry, "file"));
    const json_t *arguments = json_object_get(entry, "arguments");
    CompileCommand command = {0};
    for (size_t i = 0; i < json_array_size(arguments); i++) {
        vec_push(arena, &command.arguments, string_of(arena, json_array_get(arguments, i)));
        if (!vec_last(&command.arguments))
            return false;
    }
    if (!command.arguments.count)
        command.command = string_of(arena, json_object_get(entry, "command"));
    if (!directory || !file || !(command.command || command.arguments.count))
        return false;
    command.directory = path_join(arena, path_directory(arena, database->path), directory);
    command.file = path_join(arena, command.directory, file);
    vec_push(arena, &database->commands, command);
    return true;
}

static void index_commands(Arena *arena, Database *database)
{
    vec_each (command, &database->commands) {
        MapValue *slot = map_slot_text(arena, &database->by_name, path_name(command->file));
        if (!slot->pointer)
            slot->pointer = arena_array(arena, CompileCommands, 1);
        vec_push(arena, (CompileCommands *)slot->pointer, command);
    }
}

const char *database_read(Arena *arena, const char *path, Database *database)
{
    *database = (Database){.path = path};
    json_error_t problem;
    json_t *entries = json_load_file(path, 0, &problem);
    if (!entries && problem.line < 0)
        return text_copy(arena, problem.text);
    if (!entries)
        return text_format(arena, "it is not valid JSON: line %d: %s", problem.line, problem.text);
    const char *error = json_is_array(entries) ? NULL : "it is not a list of compile commands";
    for (size_t i = 0; !error && i < json_array_size(entries); i++)
        if (!add_command(arena, database, json_array_get(entries, i)))
            error = text_format(arena, "entry %zu needs 'directory', 'file', and 'command' or 'arguments'",
                                i + 1);
    json_decref(entries);
    index_commands(arena, database);
    return error;
}

const CompileCommand *database_find(Arena *arena, const Database *database, const char *path)
{
    const CompileCommands *namesakes = map_get_text(&database->by_name, path_name(path)).constant;
    for (size_t i = 0; namesakes && i < namesakes->count; i++)
        if (text_equal(path_resolve(arena, namesakes->items[i]->file), path))
            return namesakes->items[i];
    return NULL;
}

static size_t shared_directories(const char *a, const char *b)
{
    size_t count = 0;
    for (; *a && *a == *b; a++, b++)
        count += *a == '/';
    return count;
}

const CompileCommand *database_nearest(const Database *database, const char *path)
{
    const CompileCommand *nearest = NULL;
    size_t best = 0;
    vec_each (command, &database->commands) {
        size_t score =
            2 * shared_directories(command->file, path) + (is_cuda_file(command->file) == is_cuda_file(path));
        if (score > best) {
            nearest = command;
            best = score;
        }
    }
    return nearest;
}

void command_add_flags(Arena *arena, const CompileCommand *command, BuildFlags *flags)
{
    Strings words = command->command ? flags_split(arena, command->command) : command->arguments;
    flags_translate(arena, flags, &words, command->directory, flags_compiler(&words));
}
