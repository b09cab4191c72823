// What a trace shows of the program's buffers. This folder judges the counts of bytes that allocations and
// copies are given, the memory space that a pointer is used in, and a buffer's life: whether it is written
// before it is read, and released once, by the right function, after its last use.
#pragma once

#include "analysis/trace.h"

static inline bool is_cuda(Allocator allocator)
{
    return allocator != ALLOCATOR_MALLOC && allocator != ALLOCATOR_NEW;
}

// Of more than one byte.
static inline bool is_number(const Type *type)
{
    return (type->kind == TYPE_INTEGER || type->kind == TYPE_REAL) && type->size > 1;
}

// From cudaMalloc or one of its kin, so that only the GPU can address it.
static inline bool is_device_allocation(const Object *object)
{
    return object && object->kind == OBJECT_DEVICE && object->origin;
}

// The launch's argument that leads to the object, itself or through a member; NULL if none does.
const Argument *argument_leading_to(const Launch *launch, const Object *object);

// Whether its type is that of a CUDA array's handle.
bool is_array_handle(Site pointer);

// Whether it is a library's vector, whose elements lie elsewhere.
bool is_container(const Unit *unit, const Type *type);

bool may_point_into(const Sym *address, const Object *object);

// Whether the two stand on the two sides of one branch. A flag that picks the CPU's way or the GPU's does
// so, and whoever sets the flag has picked the buffer to match.
bool are_alternatives(Symbols *s, const Event *event, const Event *other);
