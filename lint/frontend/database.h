// A compilation database: compile_commands.json. It is only ever read; nothing it names is run.
#pragma once

#include "frontend/flags.h"

typedef struct {
    const char *file; // absolute, but not resolved
    const char *directory;
    const char *command; // NULL when `arguments` has it
    Strings arguments;
} CompileCommand;

typedef struct {
    const char *path;
    VEC(CompileCommand) commands;
    Map by_name; // a file's name without its directory -> the commands for files of that name
} Database;

// The database that `directory` or its build/ holds, or NULL.
const char *database_in(Arena *arena, const char *directory);

// Returns an error message, or NULL.
const char *database_read(Arena *arena, const char *path, Database *database);

// The first command that compiles resolved `path`, or NULL.
const CompileCommand *database_find(Arena *arena, const Database *database, const char *path);

// The command of the file nearest to `path` in the tree, one of the same kind if there is a choice.
const CompileCommand *database_nearest(const Database *database, const char *path);

void command_add_flags(Arena *arena, const CompileCommand *command, BuildFlags *flags);
