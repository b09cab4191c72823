// Heavy headers are paid for once. The opening of a file that includes much is parsed and mended
// apart from the rest, and precompiled on top of the prelude. The rest is then parsed alone: in each
// round of recovery, after every edit, and in the other files that open in the same way.
//
// Whether a file has a preamble depends on the file alone, never on what the cache holds.
#pragma once

#include "frontend/parse.h"

typedef Parse ParseFunction(Parser *parser, Reading reading);

// Returns NULL if the file is better parsed whole. `parse_opening` is called if the cache has no
// preamble for this reading.
const Preamble *preamble_get(Parser *parser, Reading reading, ParseFunction *parse_opening);
