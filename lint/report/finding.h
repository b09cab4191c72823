// What a run has to tell: findings, and notices of what could not be analysed.
#pragma once

#include "report/measurement.h"

typedef enum {
    SEVERITY_WARNING, // advice on speed, or a wrong measurement
    SEVERITY_ERROR,   // a wrong result
} Severity;

typedef struct {
    Location location;
    const char *message;
} Note;

typedef struct {
    Location location; // empty for an insertion
    const char *text;
} Edit;

typedef struct {
    const char *rule;
    Severity severity;
    bool is_pedantic;
    bool is_undecided; // it is reported only if a recorded run shows the fault
    bool is_habit; // one cause lies behind all such findings of the rule in a file, so one stands for them
    Location location;
    Location origin; // of the event that it is about, if `source` is set; see Rule.yields_to
    const char *message;
    VEC(Note) notes;
    const char *help;
    VEC(Edit) fix;       // in order and without overlaps; empty unless the repair is certain
    bool is_fix_refused; // one of its edits was not safe, so none is made
    Measurable measurable;
    Measured measured;
} Finding;

typedef VEC(Finding *) Findings;

typedef enum {
    NOTICE_PARTLY_ANALYSED,
    NOTICE_NOT_ANALYSED,
} NoticeKind;

typedef struct {
    NoticeKind kind;
    const char *path; // resolved
    const char *cause;
    const char *cure;  // the flag that would help, or NULL
    Location location; // of the cause, if `source` is set
} Notice;

typedef VEC(Notice) Notices;

// A gap, as the user is told of it.
typedef struct {
    Location location;
    Location kernel; // the name of the kernel that it lies in, if `source` is set
    const char *function;
    const char *reason;
    Strings rules; // the checks that were lost
} Unchecked;

typedef VEC(Unchecked) UncheckedPlaces;

typedef struct Report {
    Findings findings;
    Findings pedantic; // left out for want of --pedantic
    UncheckedPlaces gaps;
    VEC(Location) kernels; // the name of each one that was seen
    Notices notices;
    size_t file_count;
    Strings files; // resolved: those that were linted, and the project's headers that they include
    size_t suppressed_count;
    size_t accepted_count; // by the baseline
    bool has_exclusions;
    const char *stale_recording;   // why the recording gave no figures, or NULL
    const struct Report *unsifted; // with all that the rules found, whether the user asked for it or not
} Report;

const char *severity_name(Severity severity);

// By its rule's judgement, or by a recorded run's.
bool counts_as_pedantic(const Finding *finding);

// By path, then by offset.
int compare_locations(Location a, Location b);

// Sorts by place, and keeps one finding of a rule at a place, however many paths, instantiations
// or including files reached it, and one of a habit.
void findings_settle(Findings *findings);

// Whether they are of one rule at one place.
bool findings_coincide(const Finding *a, const Finding *b);
