// The macros by which a build turns its CUDA code on, such as USE_CUDA. Without them a source would
// look empty, and pass as clean. One that the flags or the sources set or unset is left alone.
#pragma once

#include "frontend/parse.h"

// Whether its name says that it turns CUDA on.
bool is_cuda_switch(const char *name);

// Directives for those that the sources test.
const char *switches_by_name(Includes *includes);

// The condition that made clang skip all the main file's CUDA code and most of its text, or NULL.
const Directive *switch_around_file(const Parser *parser, const Parse *parse);

// Directives that would make the condition true; empty if there are none.
const char *switches_for(const Includes *includes, const Directive *condition);
