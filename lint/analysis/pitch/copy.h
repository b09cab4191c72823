// A transfer, prepared for diagnosis. Each stage returns the first fault that it finds.
#pragma once

#include "analysis/pitch/fault.h"

typedef struct {
    const TransferSide *given;
    const char *name;     // "source " or "destination "; empty where there is only one side
    const Object *buffer; // NULL when it is unknown, or a field of something
    const Sym *offset;
    const Allocation *pitched;
    const Allocation *array;
    const Sym *pitch; // NULL where there is none
    int64_t element_size;
    bool is_on_host;
} Side;

typedef struct {
    const Trace *trace;
    Symbols *symbols;
    const Event *event;
    const Transfer *transfer;
    Side sides[2];
    size_t side_count;
    const Sym *width; // in bytes; NULL when the size of an element is not known
    const Sym *height;
    const Sym *depth;
    const Sym *rows; // in all slices
} Copy;

// NULL for a fill or a texture.
const Side *other_side(const Copy *copy, const Side *side);
const char *side_role(const Copy *copy, const Side *side, const char *what);

// The offset just past the last byte that the copy touches, or NULL.
const Sym *copy_end(const Copy *copy, const Side *side);

Fault diagnose_row_table(const Copy *copy, const Side *side); // copy_tables.c
Fault diagnose_units(const Copy *copy);                       // copy_units.c
Fault diagnose_flat(const Copy *copy, const Side *side);      // copy_strides.c
Fault diagnose_strides(const Copy *copy);
Fault diagnose_bounds(const Copy *copy, const Side *side); // copy_bounds.c
