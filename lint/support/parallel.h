// Shares independent pieces of work among threads, all of which have ended when it returns.
#pragma once

#include "support/arena.h"

// It may change nothing but what belongs to its index, and allocate only from the arena that it is given.
typedef void Piece(void *context, size_t index, Arena *arena);

// What the pieces allocate then belongs to `arena`.
void run_in_parallel(Arena *arena, size_t thread_count, size_t piece_count, Piece *piece, void *context);
