// Memory that is used from the side that cannot address it.
#pragma once

#include "analysis/buffers/buffers.h"
#include "analysis/buffers/slots.h"

typedef enum {
    MISPLACED_NONE,
    MISPLACED_HOST_MEMORY,   // in a kernel
    MISPLACED_DEVICE_MEMORY, // on the host
    MISPLACED_SYMBOL,        // a __device__ variable's address, as the host sees it, serves as a pointer
    MISPLACED_ARRAY,         // so does a CUDA array's handle
    MISPLACED_COPY,          // the copy's kind says that it lies on the other side
    MISPLACED_REFERENCE,     // a kernel's parameter refers to a variable of the host's
    MISPLACED_OUTPUT,        // an allocation is given a pointer to data, where it wants the pointer's address
} MisplacedKind;

typedef struct {
    MisplacedKind kind;
    const Object *buffer;
    Site site;           // the pointer as it is given, if it is an argument
    const Step *access;  // the kernel's
    const Event *upload; // that took the pointer to the device, as a member of a struct
    const Slot *slot;    // if that shows where the memory lies
    const Event *use;    // or this does, which takes the same pointer for the other side
    bool is_on_device;   // where a copy's buffer really lies
    bool is_source;      // of the copy
    Direction due;       // what the copy's pointers call for, if both are known
} Misplaced;

// For a LAUNCH, WORK, TRANSFER, TOUCH or NEW_BUFFER event.
Misplaced find_misplaced(const Trace *trace, const Event *event);
