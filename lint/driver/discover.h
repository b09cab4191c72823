// From the paths that the user named to the files to lint.
#pragma once

#include "report/finding.h"

// Returns resolved paths. One that cannot be read becomes a notice in the report.
Strings discover_files(Arena *arena, Sources *sources, const Strings *paths, Report *report);
