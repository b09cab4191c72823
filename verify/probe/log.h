// The probe is the library that `cudalint-verify --record` puts into the user's program. It only notes what
// happens, in a log for each process, and leaves all thinking to the recorder. This is the layout of such a
// log, a LogHeader and then entries. Times are nanoseconds of CLOCK_MONOTONIC.
#pragma once

#include "measured/kinds.h"

#include <stdint.h>

// The environment variables that name the folder for the logs, and CUPTI's file.
#define LOGS_VARIABLE "CUDALINT_PROBE_LOGS"
#define CUPTI_VARIABLE "CUDALINT_PROBE_CUPTI"

typedef enum {
    ENTRY_TEXT,     // `value` bytes follow, in entries of their own; others refer to them by `text`
    ENTRY_READING,  // of a clock; `detail` is a ClockKind
    ENTRY_CALL,     // to the driver; `detail` is a CallKind
    ENTRY_WORK,     // on the GPU; `detail` is the CallKind that queues it, and `text` a kernel's symbol
    ENTRY_OVERHEAD, // CUPTI's account of its own time
    ENTRY_PROBLEM,  // `text` says why the process is not recorded
} EntryKind;

typedef struct {
    uint8_t kind;
    uint8_t detail;
    uint32_t thread;
    uint32_t correlation; // shared by a call and its work
    float elapsed;        // the milliseconds that CALL_ELAPSED gave
    uint64_t begin;
    uint64_t end; // 0 for work that had not finished
    uint64_t
        text; // of a reading or a call, its stack: a line "OFFSET MODULE" for each frame, innermost first
    union {
        struct {
            uint64_t value; // what the clock read
            uint64_t spent; // by the probe in this thread so far; CALL_MARK has it too
            uint64_t epoch; // how many calls the process had made
        };
        uint64_t events[2]; // the handle that CALL_MARK records, or the two that CALL_ELAPSED compares
    };
} Entry;

typedef struct {
    uint64_t count;      // of the entries that are whole
    uint64_t flushed_at; // all work queued before this time has its entry; 0 if that is not known
    uint64_t is_full;
    uint64_t has_losses; // CUPTI dropped some work
} LogHeader;

static inline uint64_t entries_for_text(uint64_t size)
{
    return size / sizeof(Entry) + 1; // a NUL follows it
}
