// What the files of this folder share.
#pragma once

#include "measured/measured.h"

typedef struct {
    Arena *arena;
    const Recording *recording;
    const char **paths; // where each recorded source is here, or NULL
} Join;

// local_sources.c. Sets `paths`. Returns NULL, or a clause that says which source has changed.
const char *find_local_sources(Join *join, Sources *sources, const Strings *linted);

// measured.c

bool frame_is_at(const Join *join, Frame frame, Location location);

// The innermost frame of the stack at the location, or NULL.
const Frame *frame_at(const Join *join, uint64_t stack, Location location);

// "13.8 ms"
const char *duration_text(const Join *join, double nanoseconds);

// Ends the text with the GPU's name and `basis`, which may be NULL.
const char *with_provenance(const Join *join, const char *text, const char *basis);

void add_figure(const Join *join, Measured *measured, const char *name, double value);

// timers.c and works.c. Each returns false if the run did not get there.
bool measure_timer(const Join *join, const Measurable *measurable, Measured *measured);
bool measure_work(const Join *join, const Measurable *measurable, Measured *measured);

#define NANOSECONDS_PER_MS 1e6
