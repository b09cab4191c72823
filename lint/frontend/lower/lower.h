// Turns a parsed translation unit into the IR. It lowers the main file's functions, the kernels
// and external functions of the project's headers, and whatever of the project those reach.
#pragma once

#include "frontend/parse.h"
#include "ir/unit.h"

Unit *lower_unit(const Parser *parser, const Parse *parse);
