// Getting the most out of a file that does not parse as it stands.
#pragma once

#include "frontend/parse.h"

// Parses in the usual way, and then in those that the errors point to, keeping whichever has the
// fewest.
Parse parse_with_recovery(Parser *parser);

// Parses again with declarations for the names that are unknown. Returns whether there were any.
bool guess_unknown_names(Parser *parser, Parse *best);
