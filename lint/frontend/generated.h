// A header that the build would generate from a template in the project, such as config.h.in.
#pragma once

#include "frontend/includes.h"

// The template as a header, or NULL if there is none. Options are off, except those that turn CUDA
// on; what the build tests for is there; and any other value is a name that nothing declares.
const char *generated_header(Includes *includes, const char *name, const char *directory);
