// Moving work from the default stream to another.
#pragma once

#include "check/check.h"

// Gives the stream to all the trace's work in the null stream, since moving a part would leave that
// part unordered with the rest. There is no fix unless every piece can take it.
void fix_by_passing_stream(Check *check, Finding *finding, Stream stream);
