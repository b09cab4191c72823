// Finding a header that no flag leads to, elsewhere in the project.
#pragma once

#include "project/tree.h"

// The project's file nearest to `directory` whose path ends with `name`, resolved, or NULL. A header that
// several programs share means the copy that goes with `source`, the file being compiled.
const char *project_find(Tree *tree, const char *directory, const char *name, const char *source);

// The same choice among `known`, the paths of the files that have that name.
const char *project_find_among(Tree *tree, const char *directory, const char *name, const Strings *known);
