// "Suppress here".
#pragma once

#include "report/finding.h"

// The edit that silences the finding's rule on the finding's line.
Edit suppressing_edit(Arena *arena, const Finding *finding);
