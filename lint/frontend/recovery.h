// Getting the most out of a file that does not parse as it stands.
#pragma once

#include "frontend/parse.h"

// Parses in the usual dialect, and then in those that the errors point to. Returns the parse
// with the fewest errors.
Parse parse_with_recovery(Parser *parser);
