// Counts of bytes that disagree with their elements' type or with their buffers.
#pragma once

#include "analysis/buffers/buffers.h"

typedef enum {
    MISCOUNT_NONE,
    MISCOUNT_ELEMENTS,         // it has no sizeof
    MISCOUNT_NARROW_SIZEOF,    // it has that of a smaller type
    MISCOUNT_WIDE_SIZEOF,      // of a larger one
    MISCOUNT_POINTER_SIZEOF,   // of a pointer
    MISCOUNT_CONTAINER_SIZEOF, // or of a vector
    MISCOUNT_BARE_TERMS,       // the sizeof covers only some terms of a sum
    MISCOUNT_TOO_LONG,         // a copy or fill passes the buffer's end
    MISCOUNT_OF_HOLDER, // it is given the address of a pointer or a vector, and the size of their elements
} MiscountKind;

typedef struct {
    MiscountKind kind;
    const char *function;
    Argument bytes;
    Argument pointer; // with no site for an allocation
    int64_t element_size;
    const Sym *due;        // the bytes that were meant; for TOO_LONG, those that there is room for
    const Event *evidence; // that shows as much, if the buffer's own size or its type does not
    Site allocation;       // or else this does, in another function
    const Sym *offset;     // for TOO_LONG, the byte at which it begins
} Miscount;

// For a NEW_BUFFER or a TRANSFER event.
Miscount find_miscount(const Trace *trace, const Event *event);

// The element size, if a fill's value is meant for whole elements although it goes into every byte; else 0.
int64_t misfilled_element_size(const Transfer *fill);

// Whether a fill has its count of bytes for the value, and the value for the count.
bool has_swapped_arguments(const Transfer *fill);
