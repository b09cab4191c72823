// What is wrong with a timed interval or a pair of timing events. Each answer has no `work` if nothing is.
#pragma once

#include "analysis/host/intervals.h"
#include "analysis/host/pending.h"

typedef struct {
    const Work *work; // the most telling of them
    Bitset works;
    bool is_all; // none of the timed work is inside the measurement
    Grounds grounds;
} Missed;

// missed.c. The work that was queued in the interval and outlasts it.
Missed missed_by_timer(const Trace *trace, const Interval *interval);

// The work between two timing events that the stop event does not wait for.
Missed missed_by_events(const Trace *trace, const Event *elapsed);

// The unseen call in the interval, or the operation on tensors of an unknown device, that may have left work
// running, or NULL.
const Event *unseen_launcher_in(const Trace *trace, const Interval *interval);

typedef struct {
    const Work *work;
    Bitset works;
    const Event *wait;  // that makes the interval pay
    bool is_negligible; // beside what the interval is meant to time, or perhaps so
    bool is_undecided;  // an unseen call may have waited for it before the interval began
} Absorbed;

// absorbed.c. The work that was queued before the interval and is waited for inside it.
Absorbed absorbed_by_timer(const Trace *trace, const Interval *interval);

typedef struct {
    const Work *work;
    Place start;
    Place stop;
    const Event *context; // the call that creates it; NULL where `work` loads its library
    bool is_negligible;
} StartUp;

// start_up.c. What a process does once, inside the measurement of an INTERVAL or ELAPSED event.
StartUp start_up_in(const Trace *trace, const Event *measurement);

// The wait in which the host sleeps while only a CPU-time clock is running, or NULL.
const Event *sleep_in(const Trace *trace, const Interval *interval);
