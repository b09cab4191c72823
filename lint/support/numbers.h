// Measured figures as people read them.
#pragma once

#include "support/text.h"

// Three significant digits or all the whole ones, with separators: 0.0271, 10.5, 12,251. It is not negative.
const char *format_number(Arena *arena, double number);
