// Rounding up a grid's size.
#pragma once

#include "check/check.h"

// `(a + b - 1) / b` for the division `a / b`, or NULL.
const char *rounded_up(const Check *check, Site division);
