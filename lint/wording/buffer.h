// What the messages and fixes of the memory rules share.
#pragma once

#include "analysis/buffers/slots.h"
#include "wording/pitch.h"

// `'image'`, or "the buffer".
const char *object_name(const Check *check, const Object *buffer);

// `4000 bytes`, `4 * n bytes`.
const char *bytes_text(const Check *check, const Sym *size);

// `kernel 'blur'`, or "the kernel".
const char *launched_name(const Check *check, const Launch *launch);

// The place, or else the nearest call that leads to it from the user's own code.
Site own_site(const Check *check, Place place);

// Notes the buffer's allocation, unless the finding stands there.
void note_origin(Check *check, Finding *finding, const Object *buffer);

// Whether the pointer is a local variable that only the buffer's allocation sets, in the same call of the
// same function as the place, so that it is that buffer on every path and for every caller.
bool always_holds(Place place, Site pointer, const Object *buffer);

// The function's name where it is defined.
Site definition_of(const Check *check, Callee function);

void note_slot(Check *check, Finding *finding, const Slot *slot);
