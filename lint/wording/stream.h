// The findings for work in two streams that nothing orders.
#pragma once

#include "analysis/host/stream_races.h"
#include "wording/work.h"

// Reports "kernel 'a' writes 'x' in stream 's' while ... in the default stream", with a note and help.
Finding *report_stream_race(Check *check, const Work *work, StreamRace race);

// Reports "kernel 'a' uses 'x' in the default stream, but ...", with notes and help.
Finding *report_ignored_stream(Check *check, const Work *work, IgnoredStream ignored);
