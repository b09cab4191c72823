// What the probe, the recorder and the linter all call by the same names.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef enum {
    CLOCK_KIND_WALL,
    CLOCK_KIND_CPU,
    CLOCK_KIND_EVENTS,
    CLOCK_KIND_COUNT,
} ClockKind;

// The kinds that queue work come first.
typedef enum {
    CALL_LAUNCH,
    CALL_COPY,
    CALL_FILL,
    CALL_WAIT,
    CALL_MARK,    // records an event
    CALL_ELAPSED, // compares two
    CALL_SETUP,   // starts the driver or creates a context
    CALL_OTHER,
} CallKind;

enum {
    CALL_WORK_COUNT = CALL_WAIT,
};

// FNV-1a, a byte at a time. What runs on the GPU machine has to do without xxHash.
#define DIGEST_START UINT64_C(14695981039346656037)

static inline uint64_t digest_byte(uint64_t digest, char byte)
{
    return (digest ^ (unsigned char)byte) * UINT64_C(1099511628211);
}

static inline uint64_t digest_of(const char *bytes, size_t size)
{
    uint64_t digest = DIGEST_START;
    for (size_t i = 0; i < size; i++)
        digest = digest_byte(digest, bytes[i]);
    return digest;
}
