// What a trace shows of the program's buffers. This folder judges the counts of bytes that allocations and
// copies are given, the memory space that a pointer is used in, and a buffer's life: whether it is written
// before it is read, and released once, by the right function, after its last use.
#pragma once

#include "analysis/trace.h"

// From cudaMalloc or one of its kin, so that only the GPU can address it.
static inline bool is_device_allocation(const Object *object)
{
    return object && object->kind == OBJECT_DEVICE && object->origin;
}

// The launch's argument that leads to the object, itself or through a member; NULL if none does.
const Argument *argument_leading_to(const Launch *launch, const Object *object);

// Whether its type is that of a CUDA array's handle.
bool is_array_handle(Site pointer);

bool may_point_into(const Sym *address, const Object *object);
