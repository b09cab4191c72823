// A stretch of memory that GPU work or the host reads or writes.
#pragma once

#include "analysis/memory/object.h"

typedef struct {
    const Object *object;
    const Sym *start; // byte offset; NULL when unknown
    const Sym *size;  // NULL when unknown
    bool writes;
    const Sym *field; // the address, when it is that of a field of the element at `start`
    bool reads;       // a kernel's use: it loads, whether or not it also stores
    bool is_atomic;
    bool spreads_from_zero;  // a kernel indexes the buffer from its start, if only by looked-up indices
    bool is_copied;          // by a copy that was captured into a graph
    const struct Step *step; // the kernel's access, unless several different ones span this stretch
} Use;

typedef VEC(Use) Uses;
