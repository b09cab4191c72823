// Choosing fixes that can be made together.
#pragma once

#include "report/finding.h"

typedef VEC(Edit) Edits;

typedef struct {
    Findings findings; // those whose fix is among the edits
    Edits edits;       // in order, each once
} Batch;

// By place; an insertion comes before a replacement that begins there.
int compare_edits(const void *first, const void *second);

// Whether the two cannot both be made, or their order would be a guess.
bool edits_collide(const Edit *a, const Edit *b);

// Takes each fix whole or not at all. Equal edits are made once. A fix that collides with an earlier
// one, or that an earlier one may make needless, is left for a later batch.
Batch batch_fixes(Arena *arena, const Findings *findings);

// Where the text at `location` begins once the edits are made.
uint32_t offset_after(const Edits *edits, Location location);
uint32_t line_after(const Edits *edits, Location location);
