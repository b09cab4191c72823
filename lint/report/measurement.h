// What a finding carries for `--measured`: where a recorded run would show it, and what the run showed.
#pragma once

#include "report/location.h"

typedef enum {
    MEASURABLE_NOT,
    MEASURABLE_TIMER,
    MEASURABLE_KERNEL,
    MEASURABLE_TRANSFER,
} MeasurableKind;

// What puts a timer off.
typedef enum {
    TIMER_ERROR_OTHER, // a run gives its reading, but cannot tell how far off that is
    TIMER_ERROR_MISSED_WORK,
    TIMER_ERROR_ABSORBED_WORK,
    TIMER_ERROR_SLEEP,
    TIMER_ERROR_SETUP,
} TimerError;

typedef enum {
    SPOT_START, // of a timer, in the function that also holds its stop
    SPOT_STOP,
    SPOT_START_CLOCK, // the clock's own calls, which may lie in a stopwatch
    SPOT_STOP_CLOCK,
    SPOT_SCOPE_END, // where a destructor stops the timer
    SPOT_CALL,      // the launch or the transfer
    SPOT_KERNEL,    // the head of its definition
    SPOT_COUNT,
} Spot;

typedef struct {
    MeasurableKind kind;
    TimerError timer_error;
    bool uses_events;
    Location spots[SPOT_COUNT]; // those that do not apply have no source
} Measurable;

typedef enum {
    MEASURED_NOT, // there is no recording, or it could tell nothing of such a finding
    MEASURED_STALE,
    MEASURED_NOT_REACHED,
    MEASURED_REACHED,
} MeasuredState;

typedef struct {
    const char *name;
    double value;
} MeasuredFigure;

typedef struct {
    MeasuredState state;
    const char *text;   // NULL for MEASURED_NOT
    double cost_ms;     // over the whole run: how far a timer was off, or what the work took
    bool is_negligible; // the finding counts as pedantic
    bool shows_fault;   // surely enough to report an undecided finding
    VEC(MeasuredFigure) figures;
} Measured;
