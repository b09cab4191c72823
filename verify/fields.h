// Lines of a key and a value, as in a results file and in a fixture's report.
#pragma once

#include "verify/result.h"

// What follows `key` and a space; NULL if the line has another key.
const char *field_value(const char *line, const char *key);

// Finite and not negative, with nothing after it.
bool parse_amount(const char *text, double *amount);
