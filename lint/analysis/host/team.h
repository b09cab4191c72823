// OpenMP's teams. A parallel region is walked once, for any of its threads.
#pragma once

#include "analysis/walk/walker.h"

// The number of the thread that is being walked.
const Sym *team_rank(Walker *w);
bool is_team_rank(const Sym *sym);

// After the region only thread 0 goes on, with the device that it selected.
void leave_team(Walker *w);
