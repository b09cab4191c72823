// Where a missing barrier can go.
#pragma once

#include "analysis/witness/witness.h"

// A statement of the kernel that lies between the two accesses and that the whole block reaches
// together, whatever the launch. Its `statement` is NULL if there is none.
Place place_for_barrier(const Witness *race, const KernelRun *run);
