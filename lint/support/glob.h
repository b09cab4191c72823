// Shell patterns over the components of a path, with `**` as in .gitignore.
#pragma once

#include "support/text.h"

// `**` stands for any number of components, and for at least one at the end. `path` is relative.
bool glob_matches(const Strings *components, const char *path);
