// Anything that has an address: a variable, a buffer, a stream, an event.
#pragma once

#include "analysis/memory/value.h"

typedef enum {
    OBJECT_FOREIGN, // whatever an unknown pointer points to
    OBJECT_LOCAL,
    OBJECT_GLOBAL,
    OBJECT_HEAP, // pageable
    OBJECT_PINNED,
    OBJECT_MANAGED,
    OBJECT_DEVICE,
    OBJECT_ARRAY, // a CUDA array
    OBJECT_SHARED,
    OBJECT_STREAM,
    OBJECT_HANDLE, // an event, a graph, a library's handle
} ObjectKind;

enum {
    OBJECT_USED_BY_GPU = 1 << 0,
    OBJECT_CONSTANT = 1 << 1,
    OBJECT_NON_BLOCKING = 1 << 2,       // a stream
    OBJECT_STREAM_ORDERED = 1 << 3,     // from cudaMallocAsync
    OBJECT_PREEXISTING = 1 << 4,        // it was there before the walk first met it
    OBJECT_UNKNOWN_FLAGS = 1 << 5,      // a stream created with flags that are not known
    OBJECT_HANDED_ON = 1 << 6,          // its owner gave it up, so it may outlive that owner
    OBJECT_DYNAMIC_SHARED = 1 << 7,     // `extern __shared__`; KernelRun.shared_bytes is its size
    OBJECT_TENSOR = 1 << 8,             // PyTorch's, which uses it in its current stream
    OBJECT_IN_VECTOR = 1 << 9,          // a standard vector's, and so pageable unless it was registered
    OBJECT_VARIABLE = 1 << 12,          // a variable with static storage
    OBJECT_MAY_BE_REGISTERED = 1 << 13, // code out of sight has had it, and may have pinned it
    OBJECT_GIVEN_TO_KERNEL = 1 << 14,   // a variable of the host's, by its address
};

typedef struct Object {
    uint32_t id;
    ObjectKind kind;
    uint32_t flags;
    const char *name; // the variable, or the first variable to point to it; may be NULL
    int name_depth;   // of the call that named it; an outer caller's name is the better one
    Place created;
    const Sym *address;
    const Sym *size;                     // in bytes, or NULL
    int64_t element_size;                // of the type it was declared or allocated with, or 0
    const Sym *device;                   // streams and GPU memory: the device that was current
    const struct Allocation *allocation; // pitched memory and CUDA arrays
    struct Origin *origin;               // if an allocator returned it
    Value initial;
} Object;

// An address taken apart. `offset` is that of the outermost element: for `&p[i].x`, of `p[i]`.
typedef struct {
    Object *object; // NULL when the value is no address
    const Sym *offset;
    bool in_field;
} Pointer;

Pointer pointer_of(Symbols *s, const Sym *address);
Object *object_of(const Sym *address);
const Sym *field_address(Symbols *s, const Sym *record, const char *name);

static inline bool object_is_pageable(const Object *object)
{
    return object &&
           (object->kind == OBJECT_LOCAL || object->kind == OBJECT_GLOBAL || object->kind == OBJECT_HEAP);
}

// A stream, an event, a graph or a library's handle, as opposed to memory.
static inline bool object_is_handle(const Object *object)
{
    return object && (object->kind == OBJECT_STREAM || object->kind == OBJECT_HANDLE);
}

static inline bool object_is_on_device(const Object *object)
{
    return object && (object->kind == OBJECT_DEVICE || object->kind == OBJECT_ARRAY);
}
