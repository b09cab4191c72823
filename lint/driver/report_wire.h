// Findings and notices as bytes.
#pragma once

#include "report/finding.h"
#include "support/wire.h"

void report_write(Writer *writer, const Report *report);

// Adds those that stand in the files of the set `paths`. Returns false if a location is not in its
// file, or the bytes are damaged.
bool report_read(Arena *arena, Reader *reader, Sources *sources, const Map *paths, Report *report);
