// Clock readings and the intervals between them. A reading is a value that remembers the timeline
// when it was taken, and it survives scaling, casts and adding its parts together. An interval
// comes to exist when two readings are subtracted. So a stopwatch class, a guard or a macro needs
// no special case, and a clock that only seeds a generator is no timer.
#pragma once

#include "analysis/walk/walker.h"

Value read_clock(Walker *w, Place place, const char *clock, bool is_cpu_time);

// One side may be NULL.
const Time *time_operate(Walker *w, Place place, Operator op, const Time *left, const Time *right);
const Time *time_negated(Walker *w, const Time *time);
void time_shown(const Time *time);

// The time decides what the program does: it is a time-out, a pause, or a simulation's step.
void time_steers(const Time *time);
