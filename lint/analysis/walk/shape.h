// Telling which code and which launches are alike. Dispatch macros make hundreds of instances of a
// template, and a training loop launches one kernel on hundreds of buffers; those of one shape would show
// the same, so one stands for all. A shape is a hash.
#pragma once

#include "analysis/allowance.h"
#include "analysis/walk/summary.h"

// Where the function is written, which a template's instances share, as does a header's function in
// every unit.
uint64_t text_of_function(Summaries *summaries, Callee callee);

// Its code with all that it calls. Types count by their layout, so `__half` and `__nv_bfloat16` are alike.
uint64_t shape_of_function(Summaries *summaries, Callee callee);

// The kernel's shape with the geometry and the arguments, whatever the unknowns and buffers in them are
// called. It can be compared between walks.
uint64_t shape_of_launch(Summaries *summaries, const Launch *launch);

// Notes that a walk has covered the text or the shape. Returns whether none had before.
bool mark_walked(Summaries *summaries, uint64_t shape);
bool was_walked(const Summaries *summaries, uint64_t shape);

// The steps that all walks have spent on the function's instances, for the caller to add to.
Allowance *steps_allowed_for(Summaries *summaries, Callee callee);
