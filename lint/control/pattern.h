// Path patterns, written as in .gitignore.
#pragma once

#include "support/text.h"

typedef struct {
    const char *base; // resolved
    Strings segments; // matched from `base` on, or against any one name if not anchored
    bool is_anchored;
    bool is_directory;
    bool is_negated;
    const char *target; // where the pattern leads if it is a plain path, through any links
} Pattern;

typedef VEC(Pattern) Patterns;

Pattern pattern_parse(Arena *arena, const char *base, const char *text);

// Whether the patterns, of which the last to match decides, name this very file or directory.
bool patterns_match(const Patterns *patterns, const char *path);

// Whether they name it or a directory above it.
bool patterns_cover(Arena *arena, const Patterns *patterns, const char *path);
