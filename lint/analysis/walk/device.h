// Services for the models of device code. These may be called only while a kernel is being walked.
#pragma once

#include "analysis/walk/walker.h"

enum {
    LANES = 32,
};

Value lane_index(Walker *w);

// The lanes of a warp do something together, in which each has a part of its own.
void lanes_meet(Walker *w, Place place);

// Emits a load or store of `size` bytes, which may be NULL. One thread's memcpy or memset of more than
// an element is a loop over the bytes.
void access_bytes(Walker *w, Step step, const Sym *size);
