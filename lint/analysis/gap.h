// Where an analysis stopped short. Whatever gives up says so with a gap, so that code with neither
// findings nor gaps was checked.
#pragma once

#include "analysis/place.h"

// What is checked. Each rule names its subject, and a gap names those that it costs.
typedef enum {
    SUBJECT_NONE = 0,
    SUBJECT_TIMING = 1 << 0,       // what timers measure
    SUBJECT_HOST_ORDER = 1 << 1,   // the host and the streams waiting for each other
    SUBJECT_BUFFERS = 1 << 2,      // the size, the memory space and the life of a buffer
    SUBJECT_LAUNCHES = 1 << 3,     // a launch's configuration
    SUBJECT_PITCHES = 1 << 4,      // 2D and 3D layouts
    SUBJECT_WORK_SHARING = 1 << 5, // how a kernel deals its work out to threads
    SUBJECT_THREAD_ORDER = 1 << 6, // the threads of a kernel waiting for each other
    SUBJECT_ACCESSES = 1 << 7,     // which elements a kernel's threads reach

    SUBJECTS_OF_HOST =
        SUBJECT_TIMING | SUBJECT_HOST_ORDER | SUBJECT_BUFFERS | SUBJECT_LAUNCHES | SUBJECT_PITCHES,
    SUBJECTS_OF_KERNEL = SUBJECT_PITCHES | SUBJECT_WORK_SHARING | SUBJECT_THREAD_ORDER | SUBJECT_ACCESSES,
} Subject;

typedef struct {
    Place place;        // with no node, it is the function of its activation as a whole
    unsigned subjects;  // Subject bits
    const char *reason; // completes "not checked in full, because ..."
} Gap;

typedef VEC(Gap) Gaps;
