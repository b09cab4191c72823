// What the messages of the pitch rules share.
#pragma once

#include "fix/pitch.h"
#include "wording/names.h"

// `'image'`, or "the buffer".
const char *buffer_name(const Check *check, Argument pointer);

// The value alone: `4 * w`, `800`.
const char *size_text(const Check *check, const Sym *size);

// As it is written, with its value where that adds something: `'cols' (800)`.
const char *argument_text(const Check *check, Argument argument);

// `kernel 'blur'`, or the function that is called.
const char *actor_text(const Check *check, const Fault *fault);

// `given`, as it is written at the fault's site.
const char *given_text(const Check *check, const Fault *fault);

// Notes the call or access, if the finding stands elsewhere, and the buffer's allocation.
void note_fault(Check *check, Finding *finding, const Fault *fault);
void note_allocation(Check *check, Finding *finding, const Object *buffer);
