// Talking to the user.
#pragma once

#include "cli/options.h"

enum {
    EXIT_CLEAN,
    EXIT_FINDINGS,
    EXIT_TROUBLE,
};

// Prints "cudalint: error: ..." and returns EXIT_TROUBLE.
int fail(const char *format, ...) PRINTF_LIKE(1, 2);

// Emacs runs a compilation on a terminal that understands no escape codes.
bool is_capable_terminal(FILE *stream);
bool wants_colour(ColourChoice choice, FILE *stream);

// Breaks each line of `text` at spaces to fit the terminal, or 80 columns. A line that begins with
// a space, or lies between ``` fences, is left as it is.
void print_wrapped(FILE *out, const char *text);
