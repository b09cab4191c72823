// Whether the copies, textures and kernels that use a 2D or 3D buffer agree with the way that its rows lie.
// This is the diagnosis that the rules about wrong results share. One mistake has several symptoms: a pitch
// in elements is also below the width. So an event is diagnosed in one place, down to one cause,
// and each rule words the causes that are its own.
#pragma once

#include "analysis/pitch/layout.h"

// With the meaning of `given` and `due`.
typedef enum {
    CAUSE_NONE,

    CAUSE_FOREIGN_PITCH,   // the pitch of `owner`; the right one, if known
    CAUSE_SWAPPED_PITCHES, // one pitch, with the other in `alike`

    CAUSE_ELEMENTS_FOR_BYTES, // the count; the bytes
    CAUSE_BYTES_FOR_COUNT,    // the bytes; the count of `unit`
    CAUSE_SCALED_TWICE,       // bytes times a size; the bytes
    CAUSE_ZERO_EXTENT,

    CAUSE_ABOVE_PITCH,    // the pitch; the width
    CAUSE_OUTSIDE_BUFFER, // the extent, which `reaches` so far; the limit, in `unit`
    CAUSE_MISFIT,         // a stride; the only one that fits, in `unit`
    CAUSE_TRANSPOSED,

    CAUSE_FLAT_TRANSFER,  // its size
    CAUSE_PADDING_COPIED, // its size, which counts the padding of `owner`
    CAUSE_DENSE_STRIDE,   // the stride, if it is an argument
    CAUSE_DENSE_OFFSET,   // the pointer

    CAUSE_WIDE_STEP,        // the index
    CAUSE_INEXACT_DIVISION, // the pitch; the divisor

    CAUSE_ROW_TABLE, // the table
    CAUSE_FIRST_ROW, // the pointer to it
    CAUSE_POINTER_ADDRESS,
    CAUSE_USED_AS_TABLE // a kernel loads pointers from the buffer
} Cause;

typedef struct {
    Cause cause;
    const char *role; // what the call takes `given` for: "width", "source pitch"
    Argument given;   // the finding stands at its site
    const Sym *due;
    const Sym *reaches;
    const char *unit;
    int64_t element_size;
    Argument buffer;
    const Allocation *owner;
    Argument alike[3]; // other arguments that the same repair changes
    Place place;       // of the call or the access that suffers
    const Transfer *transfer;
    const KernelRun *run;
} Fault;

typedef VEC(Fault) Faults;

Faults diagnose_pitches(const Trace *trace, const Event *event);

// For fault.c, from the file of each subject.
Fault diagnose_transfer(const Trace *trace, const Event *event);
Faults diagnose_kernel(const Trace *trace, const Event *event);

// For those files, from fault.c.
Fault fault_of_narrow_allocation(Symbols *s, const Allocation *allocation, const Sym *row_used,
                                 int64_t element_size);
Fault fault_of_shared_pitch(Symbols *s, const Allocation *owner, const Object *buffer);
Fault fault_of_division(const Trace *trace, const Sym *stride, const Object *buffer);
bool is_misstepped(const Trace *trace, const Object *buffer);
