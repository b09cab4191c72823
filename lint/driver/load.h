// From the named paths to linked programs.
#pragma once

#include "driver/input.h"
#include "ir/program.h"

// Inputs that link to each other and to no others, in the order of their paths.
typedef VEC(Inputs) Groups;

typedef struct {
    Groups groups;
    Map reported; // the paths whose findings count
} Loaded;

// Sets the report's files, and adds a notice for each that was not analysed in full. Returns an
// error message when nothing can be loaded at all, else NULL.
const char *load_groups(Arena *arena, const Settings *settings, Sources *sources, const Cache *cache,
                        Loaded *loaded, Report *report);

Program *link_group(Arena *arena, const Inputs *group);

// Adds the units of the files to lint, without their neighbours, to `program`.
const char *load_program(const Settings *settings, Sources *sources, Program *program, Report *report);
