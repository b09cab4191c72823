// Changing a scenario's choices, one unknown at a time, until the host's conditions hold.
#pragma once

#include "analysis/replay/scenario.h"

int64_t value_now(Scenario *s, const Sym *sym);

// How many of the conditions that lead to the launch fail.
size_t broken_guards(Scenario *s);

// Changes one unknown so that the value lies in the range and at most `broken` guards fail.
bool solve(Scenario *s, const Sym *sym, Range wanted, size_t broken);

// As far as it can, from the outermost to `guard`.
void meet_guards(Scenario *s, const Guard *guard);
