// What a trace shows of how a buffer's rows are laid out.
#pragma once

#include "analysis/pitch/sizes.h"

// NULL unless the object is pitched memory of more than one row.
const Allocation *pitched_allocation(const Object *object);
const Atom *pitch_atom(const Allocation *allocation);
const Sym *allocated_rows(Symbols *s, const Allocation *allocation);

// The allocation that a pitch came from.
const Allocation *pitch_owner(const Trace *trace, const Atom *pitch);

// The size of the elements behind a pointer, or 0.
int64_t element_size_at(Symbols *s, Argument pointer);

// Whether an unknown size is a count of elements, going by the program's multiplying it by a
// sizeof elsewhere.
bool is_known_count(const Trace *trace, const Sym *size, int64_t element_size);

// Rows that are laid over a buffer with the pitch of `owner`.
typedef struct {
    const Allocation *owner;
    const Sym *payload; // their bytes without padding, or NULL
    const Sym *end;     // the offset that they reach, or NULL
    bool is_on_host;
    const Guard *guards;
} Overlay;

// Whether the buffer is provably dense, or pitched for rows of another width.
bool has_other_layout(Symbols *s, const Object *buffer, Overlay overlay);

// Whether kernels and copies alike do without the buffer's pitch. They then agree with each other,
// and the results are right.
bool pitch_is_never_used(const Trace *trace, const Object *buffer);

// Whether the offset passes the first row with no help from the pitch.
bool passes_row(Symbols *s, const Sym *offset, const Allocation *allocation);
