// NOLINT comments, as clang-tidy spells them.
#pragma once

#include "control/macros.h"
#include "rules/rule.h"

extern const Rule unused_suppression;

// Start from {arena}. Each file's comments are read on first use.
typedef struct {
    Arena *arena;
    Macros macros;
    Map by_path;
} Suppressions;

// Whether a comment covers the finding's line, or that of one of its notes. Every such comment
// counts as used from then on. If only an unclosed NOLINTBEGIN would, the finding gets a note.
bool suppressions_cover(Suppressions *suppressions, Finding *finding);

// Adds a finding for each name in the file's comments that is ours and has covered nothing,
// although the rules that it names are among those that were `checked`.
void report_unused_suppressions(Suppressions *suppressions, const Source *source, Bitset checked,
                                Findings *findings);
