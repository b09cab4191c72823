// A count of bytes under judgement, for the files that judge it.
#pragma once

#include "analysis/buffers/counts.h"

// What is counted: an allocation, or one side of a flat transfer.
typedef struct {
    const Trace *trace;
    const Event *event;
    Pointer pointer;
    const Type *element; // as the program declares it; may be void or unknown
    Miscount miscount;   // all but the verdict
    bool is_symbol;
} Count;

// The count of a NEW_BUFFER event or a flat TRANSFER; its value has no `sym` for any other event.
Argument bytes_of(const Event *event);

// evidence.c. Whether the program treats the buffer as `due` bytes long. What shows it goes to the count's
// evidence.
bool is_meant(Count *count, const Sym *due);

// units.c. Whether the count is in another unit than bytes of its elements.
Miscount judge_unit(Count count);
