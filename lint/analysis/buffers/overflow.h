// Whether a product that was taken in 32 bits can lose some of them.
#pragma once

#include "analysis/buffers/buffers.h"

typedef enum {
    OVERFLOW_NONE,
    OVERFLOW_WITH_LARGE_SIZES, // it is a volume of sizes that are not known
    OVERFLOW_CERTAIN,
} Overflow;

Overflow overflow_of_size(const NarrowProduct *product);
Overflow overflow_of_offset(const NarrowOffset *offset);

// The product in the event's count of bytes, or in its offset; NULL if there is none.
const NarrowProduct *narrow_product_in(const Event *event);

// The operand that has to be widened for the whole product to be, or no site.
Site first_factor(const NarrowProduct *product);
