// A recording: what `cudalint-verify --record` saw of one run, summarised by source line. The recorder writes
// it and the linter reads it, so this file needs no library. Times are nanoseconds.
#pragma once

#include "measured/kinds.h"
#include "support/text.h"

#define RECORDING_MAGIC "cudalint-recording "

enum {
    RECORDING_VERSION = 1,
};

typedef struct {
    const char *path; // below the nearest folder that holds all the sources
    uint64_t digest;
    bool is_newer; // than the program, which was thus built from another text
} RecordedSource;

typedef struct {
    uint64_t source; // an index
    uint64_t line;   // 0: there is none
} Frame;

// Innermost first.
typedef VEC(Frame) Frames;

typedef enum {
    FIGURE_READ,     // by the timer
    FIGURE_PASSED,   // on a wall clock
    FIGURE_WORK,     // the GPU's time on the work queued in the interval
    FIGURE_MISSED,   // the part of that which the timer did not see
    FIGURE_ABSORBED, // waiting for work that was queued earlier
    FIGURE_SETUP,    // starting the driver and creating contexts
    FIGURE_COUNT,
} Figure;

// Two places that read a clock one after the other, with a CUDA call between them. Only the linter can tell
// whether the program subtracts them.
typedef struct {
    ClockKind clock;
    uint64_t start; // indices of stacks
    uint64_t stop;
    uint64_t count;
    uint64_t medians[FIGURE_COUNT];
    uint64_t totals[FIGURE_COUNT];
} RecordedTimer;

// The runs of one kernel, or the copies or fills, that one stack queued.
typedef struct {
    CallKind kind;
    uint64_t stack;
    Frame definition;   // of the kernel
    const char *symbol; // of the kernel, or "-"
    uint64_t count;
    uint64_t gpu_total;
    uint64_t host_total; // in the calls, without waiting for other work
} RecordedWork;

typedef struct {
    const char *gpu;
    uint64_t gpu_time; // of all work, with or without source lines
    bool is_partial;   // some of the run is missing
    VEC(RecordedSource) sources;
    VEC(Frames) stacks;
    VEC(RecordedTimer) timers;
    VEC(RecordedWork) works;
} Recording;

// The same for any line ends and with or without a byte-order mark.
uint64_t source_digest(const char *text, size_t size);

const char *recording_text(Arena *arena, const Recording *recording);

// Returns NULL, or a sentence on what is wrong with the file.
const char *recording_read(Arena *arena, const char *path, Recording *recording);
