// Finding a header that no flag leads to, elsewhere in the project.
#pragma once

#include "support/map.h"
#include "support/text.h"

// The folders listed so far. Nothing is listed twice, so one should not outlive a run.
typedef struct {
    Arena *arena;
    Map folders;
} ProjectTree;

// The root, a home folder and /tmp hold many unrelated things.
bool is_shared_folder(Arena *arena, const char *directory);

// The repository that holds `directory`; without one, the highest folder that looks like a part of
// the same project.
const char *project_root(ProjectTree *tree, const char *directory);

// The project's file nearest to `directory` whose path ends with `name`, resolved, or NULL.
const char *project_find(ProjectTree *tree, const char *directory, const char *name);
