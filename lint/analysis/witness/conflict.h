// Which meetings of two threads at one byte would do harm if nothing ordered them.
#pragma once

#include "analysis/witness/shadow.h"

// Whether the access is to memory that threads share, at an address that some run would really have.
bool may_race(const Action *access);

// `a` is the earlier in the log, or of another block; at least one of the two writes.
bool is_harmful(Deed a, Deed b, int64_t offset);

// Whether each thread makes both accesses to the byte, as in `s[0] += x`.
bool is_contended(Deed a, Deed b, int64_t offset);

Witness race_witness(Deed a, Deed b, int64_t offset);
