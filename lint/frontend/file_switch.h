// A source whose CUDA code all stands under one `#ifdef USE_CUDA` or the like. Without the flag
// it would look empty, and pass as clean.
#pragma once

#include "frontend/includes.h"

// The macro that switches on the main file's CUDA code and most of its text, if clang skipped that part; or
// NULL.
const char *file_switch_missed(const Includes *includes, CXTranslationUnit unit);
