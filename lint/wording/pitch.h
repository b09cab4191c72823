// What the messages and fixes of the pitch rules share.
#pragma once

#include "analysis/pitch/fault.h"
#include "check/check.h"

// `'image'`, or "the buffer".
const char *buffer_name(const Check *check, Argument pointer);

// The value alone: `4 * w`, `800`.
const char *size_text(const Check *check, const Sym *size);

// As it is written, with its value where that adds something: `'cols' (800)`.
const char *argument_text(const Check *check, Argument argument);

// The allocation's pitch as the program names it, or NULL.
const char *pitch_name(const Check *check, const Allocation *allocation);

// `kernel 'blur'`, or the function that is called.
const char *actor_text(const Check *check, const Fault *fault);

// Where the user would change `given`: past wrappers that only hand it on.
Site fault_site(const Fault *fault);
const char *given_text(const Check *check, const Fault *fault);

// Notes the call or access, if the finding stands elsewhere, and the buffer's allocation.
void note_fault(Check *check, Finding *finding, const Fault *fault);
void note_allocation(Check *check, Finding *finding, const Object *buffer);

bool is_argument_of(Site call, Site argument);

// `x` of `&x`, or no site.
Site addressed(Site address);

// Whether the argument is written in the call itself, so that changing it affects nothing else.
bool is_in_call(const Fault *fault, Argument argument);

// Replaces `given` with the buffer's own pitch, if a variable in sight surely holds that.
void fix_with_own_pitch(Check *check, Finding *finding, const Fault *fault);
