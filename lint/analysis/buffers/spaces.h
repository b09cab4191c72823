// Memory that is used from the side that cannot address it.
#pragma once

#include "analysis/buffers/buffers.h"

typedef enum {
    MISPLACED_NONE,
    MISPLACED_HOST_MEMORY,   // in a kernel
    MISPLACED_DEVICE_MEMORY, // on the host
    MISPLACED_SYMBOL,        // a __device__ variable's address, as the host sees it, serves as a pointer
    MISPLACED_ARRAY,         // so does a CUDA array's handle
    MISPLACED_COPY,          // the copy's kind says that it lies on the other side
} MisplacedKind;

typedef struct {
    MisplacedKind kind;
    const Object *buffer;
    Site site;           // the pointer as it is given, if it is an argument
    const Step *access;  // the kernel's
    const Event *upload; // that took the pointer to the device, as a member of a struct
    bool is_source;      // of the copy
    Direction due;       // what the copy's pointers call for, if both are known
} Misplaced;

// For a LAUNCH, TRANSFER or TOUCH event.
Misplaced find_misplaced(const Trace *trace, const Event *event);
