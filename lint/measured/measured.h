// This folder joins a recorded run to the findings. The analysis knows which two readings of a clock make an
// interval and which kernel a finding lies in; the recording knows what happened at each source line. Where
// the lines agree, the finding gains the figures. docs/measured.md describes the whole.
#pragma once

#include "measured/recording.h"
#include "report/finding.h"

// Returns NULL, or why the file is of no use.
const char *measured_read(Arena *arena, const char *path, Recording *recording);

// Sets `measured` on each finding that a run can tell of, or the report's `stale_recording`.
void measure_findings(Arena *arena, const Recording *recording, Sources *sources, Report *report);
