// Writing a report.
#pragma once

#include "report/finding.h"

#include <stdio.h>

typedef struct {
    Arena *arena;
    FILE *out;
    const char *directory; // paths below it are shown relative to it
    bool colour;
} Printer;

void print_full(const Printer *printer, const Report *report);
