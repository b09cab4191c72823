// An unknown element of an array is taken to be like the known ones, as in a ring of streams or of buffers.
#pragma once

#include "analysis/walk/walker.h"

// For a pointer that was loaded from such an element, or from a field of one: what the known elements point
// to, if one call made them all alike. Else NULL.
const Object *sibling_of(Symbols *s, const Object *unknown);
