// The IR as indented text, for `cudalint dump-ir` and the frontend's tests.
#pragma once

#include "ir/unit.h"

#include <stdio.h>

void unit_print(const Unit *unit, FILE *out);
