// The patterns of .gitignore files.
#pragma once

#include "support/text.h"

// Immutable; NULL ignores nothing.
typedef struct IgnoreRule IgnoreRule;

// `rules` followed by the patterns in `text`, which speak of paths below `directory`.
const IgnoreRule *ignore_parse(Arena *arena, const IgnoreRule *rules, const char *directory,
                               const char *text);

// Judges the entry itself. A walk does not enter an ignored directory.
bool is_ignored(const IgnoreRule *rules, const char *path, bool is_directory);
