// From the named paths to a linked program.
#pragma once

#include "driver/settings.h"
#include "report/finding.h"

// Adds a notice to the report for each file that was not analysed in full. Returns an error
// message when nothing can be loaded at all, else NULL.
const char *load_program(const Settings *settings, Sources *sources, Program *program, Report *report);
