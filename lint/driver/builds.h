// The flags that each file is parsed with: those of its compile command, then the configuration's,
// then the command line's.
#pragma once

#include "driver/settings.h"
#include "frontend/database.h"
#include "project/project.h"
#include "report/finding.h"

typedef struct {
    const Settings *settings;
    Project *project;
    Report *report; // is told of a database that was found but cannot be read
    const Database *chosen;
    Map by_directory;
} Builds;

typedef struct {
    Strings flags; // as clang spells them
    Strings ignored;
    const Database *database;
    const CompileCommand *command; // the file's own or a borrowed one; NULL if there is none
} Build;

// Reads the database that the settings name. Returns an error message, or NULL.
const char *builds_open(Builds *builds);

// The database that applies in `directory`, or NULL. The files that it compiles join the project.
const Database *builds_database(Builds *builds, const char *directory);

Build build_of(Builds *builds, ProjectFile *file);
