// Repairs of the arguments of pitched calls.
#pragma once

#include "analysis/pitch/blame.h"
#include "check/check.h"

// The allocation's pitch as the program names it, or NULL.
const char *pitch_name(const Check *check, const Allocation *allocation);

// Replaces `given` with the buffer's own pitch, if a variable in sight surely holds that.
void fix_with_own_pitch(Check *check, Finding *finding, const Fault *fault);

// The sizeof to multiply the argument by, if it stands in the copy or the allocation itself; else NULL.
const char *sizeof_for(const Check *check, const Fault *fault, Argument argument);

// These turn a count of elements into bytes, and `given` from bytes into a count.
void fix_by_scaling(Check *check, Finding *finding, const Fault *fault, Argument argument);
void fix_by_unscaling(Check *check, Finding *finding, const Fault *fault);
