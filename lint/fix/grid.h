// Rounding up a grid's size.
#pragma once

#include "check/check.h"

// `(a + b - 1) / b` for the division `a / b`, or NULL.
const char *rounded_up(const Check *check, Site division);

// Whether one more block does no harm to any kernel whose grid has its size from the division.
bool may_add_block(const Check *check, Site division, int axis);
