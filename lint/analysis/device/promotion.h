// Arithmetic on floats that a literal such as `0.3` turns into double, only for the result to be rounded
// to float again.
#pragma once

#include "analysis/device/kernel.h"

// All of it in one function of the kernel.
typedef struct {
    Callee function;
    VEC(Site) literals; // the first of each expression
    Site loop;          // that repeats it, if one does
    int cost;           // in double operations; a division or a function counts as several
} Promotion;

typedef VEC(Promotion) Promotions;

// Those that cost more than a few operations.
Promotions find_promotions(const Kernel *kernel);
