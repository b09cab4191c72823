// What all the code in sight does with a member or a global that holds a pointer. A walk begins at one
// function, so it does not see that a constructor allocated what a destructor releases. The program's text
// does show that, where every assignment to the slot is an allocation of one kind.
#pragma once

#include "analysis/walk/summary.h"

// The class of some slots.
typedef struct {
    Callee clean_up;        // the first function that releases its members and allocates none
    bool has_lost_clean_up; // some of such a function did not parse
} Owner;

typedef struct {
    ObjectKind kind; // of its memory
    Allocator allocator;
    Site allocation;       // the first call that fills it
    const char *function;  // that call's name
    Site bytes;            // and its count, if it takes one
    Owner *owner;          // NULL for a global
    unsigned releasers;    // a bit for each Allocator whose function is given it
    bool is_set_otherwise; // to what is neither null nor an allocation of that kind, or through its address
    bool is_copied;        // into a variable or a result
    bool is_lent;          // to a function that may pin it
    bool is_in_clean_up;   // a function that releases members and allocates none names it
} Slot;

// It outlives the single walks, and is filled in when it is first asked.
typedef struct Slots {
    Summaries *summaries;
    bool is_filled;
    Map slots;
    Map owners;
} Slots;

// The slot that the expression names, as `this->member` or as a global, if it holds only allocations of one
// kind; else NULL. Another object's member does not count: a plain struct often serves for both the host's
// copy and the device's.
const Slot *slot_named_by(const Trace *trace, Site pointer);
