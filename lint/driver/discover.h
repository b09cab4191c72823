// From the paths that the user named to the files to lint.
#pragma once

#include "driver/builds.h"

typedef struct {
    ProjectFiles targets; // in the order of their paths
    // The other C and C++ files of the named directories. They are linted if they call into CUDA code.
    Map bystanders;
} Discovery;

// A named path that cannot be read becomes a notice in the report.
Discovery discover_files(Builds *builds);

static inline bool is_bystander(const Discovery *discovery, const ProjectFile *file)
{
    return map_get_text(&discovery->bystanders, file->path).number;
}
