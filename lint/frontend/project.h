// Finding a header that no flag leads to, elsewhere in the project.
#pragma once

#include "support/map.h"
#include "support/text.h"

// The folders listed so far. Nothing is listed twice, so one should not outlive a run.
typedef struct {
    Arena *arena;
    Map folders;
} ProjectTree;

// The file nearest to `directory` whose path ends with `name`, resolved, or NULL. The search stays
// within the repository; without one, within the folders that look like parts of one project.
const char *project_find(ProjectTree *tree, const char *directory, const char *name);
