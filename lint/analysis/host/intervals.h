// What the timer rules ask about a timed interval.
#pragma once

#include "analysis/trace.h"

// False for a difference that only steers the program, such as a time-out.
bool is_measurement(const Interval *interval);

// Whether it is work that a timer can miss: no marker, no copy that the host has paid for, and no
// empty kernel, which is launched only to time the launch.
bool takes_gpu_time(const Work *work);

// The work that takes GPU time and was queued between two positions of the trace, on a path
// through `timeline` that `guards` allow.
Bitset work_between(const Trace *trace, size_t begin, size_t end, const Timeline *timeline,
                    const Guard *guards);
Bitset work_inside(const Trace *trace, const Interval *interval);

// The latest work that computes, or else the latest; NULL if there is none.
const Work *most_telling(const Trace *trace, Bitset works);

// By a copy or a fill.
Range bytes_moved(const Work *work);

// Whether what lies in the loop `often` runs many times for each run of what lies in `seldom`. Either may
// be NULL, and the loops from `around` outwards do not count. An unknown number of trips is many.
bool runs_far_more_often(const Loop *often, const Loop *seldom, const Loop *around);

// Whether the interval holds nothing but a call that waits, which is then what it measures.
bool times_only_a_wait(const Trace *trace, const Interval *interval);

// The start and the stop as a user sees them, in the function that holds both.
Place start_place(const Interval *interval);
Place stop_place(const Interval *interval);
