// The sums of a recording.
#pragma once

#include "verify/recorder/lines.h"

// One run of a timer. For events, the entries are the calls that recorded them.
typedef struct {
    const struct Timeline *timeline;
    const Entry *start;
    const Entry *stop;
    float elapsed; // what the events gave
} Lap;

// A process, made ready for questions on what its GPU did between two times.
typedef struct Timeline {
    const Process *process;
    VEC(uint32_t) timing_threads;
    uint64_t *latest_ends;     // of the tasks up to each
    uint64_t *earliest_queued; // of the tasks from each on
} Timeline;

// timers.c
void add_timers(Arena *arena, const Logs *logs, Recording *recording);

// laps.c
Timeline *timeline_of(Arena *arena, const Process *process);

// Returns false if the lap holds work whose times are not known.
bool lap_measure(const Lap *lap, ClockKind clock, uint64_t figures[FIGURE_COUNT]);

// works.c
void add_works(Arena *arena, const Lines *lines, Recording *recording);
