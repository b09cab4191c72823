// Parsing and analysis are recursive, so how deeply code may nest is limited.
#pragma once

#include "ir/unit.h"

enum {
    DEFAULT_MAX_DEPTH = 2000,
};

// What shows before parsing.
typedef struct {
    size_t brackets;
    size_t operators; // their characters, in the longest expression
} TextDepth;

TextDepth text_depth(const char *text);
size_t tree_depth(Arena *arena, const Unit *unit);
