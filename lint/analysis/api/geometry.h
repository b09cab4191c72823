// What the models of allocations, arrays and copies share: reading extents and parameter blocks.
#pragma once

#include "analysis/api/api.h"

// The function's name without the version that the driver's header appends to it.
const char *written_name(Walker *w, const Call *call);

// Its site is the expression that last set the field, or else the record's.
Argument field_of(Walker *w, Argument record, const char *name);

// From the roles w and h, or e for an extent.
Allocation *describe_allocation(Walker *w, const Call *call);
void announce_allocation(Walker *w, const Call *call, Allocation *allocation, Object *object);
