// Getting the most out of a file that does not parse as it stands.
#pragma once

#include "frontend/parse.h"

// Parses in the usual way, and then in those that the errors point to, keeping whichever has the
// fewest. Names that are still unknown then get guessed declarations.
Parse parse_with_recovery(Parser *parser);
