// The recorder runs a user's program with the probe inside it. It then turns the probe's logs, which hold
// every reading of a clock and every launch by its addresses, into a recording, which sums them up by source
// line.
#pragma once

#include "verify/options.h"

// Returns the status to exit with, or ends the process by the signal that ended the program.
int record_program(Arena *arena, const Options *options);
