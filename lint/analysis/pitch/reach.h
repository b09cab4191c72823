// How far into a buffer the threads of a kernel get.
#pragma once

#include "analysis/pitch/sizes.h"

// The greatest value of the offset that the guards let through, or NULL if they leave part of it open.
const Sym *guarded_reach(Symbols *s, const Sym *offset, const Guard *guards);

// An offset that some thread gets to: by the guards, and where there are none by the launch. NULL if unknown.
const Sym *attained_reach(Symbols *s, const Sym *offset, const Guard *guards);

// Whether the next thread, block or trip is just `stride` further on.
bool steps_exactly_by(Symbols *s, const Sym *offset, const Sym *stride);

// Whether some index or loop moves the offset by whole multiples of `stride`.
bool steps_by(Symbols *s, const Sym *offset, const Sym *stride);
