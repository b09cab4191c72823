// The hash by which GitHub's code scanning knows an alert again. Its uploader computes one where a report
// has none, and warns where the two differ, so this is the same function.
#pragma once

#include "report/finding.h"
#include "support/map.h"

// `hashes_by_path` saves work.
const char *line_hash_of(Arena *arena, Map *hashes_by_path, Location location);
