// Values in the words of the function where an event stands. The walk calls an unknown by the first variable
// that held it, which may be a caller's, far from the finding.
#pragma once

#include "check/check.h"

// As sym_text, with the names of that function's own variables where they hold the value's unknowns.
const char *local_text(const Check *check, const Sym *value);
