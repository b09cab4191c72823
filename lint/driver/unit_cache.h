// Lowered units on disk, so that a file which did not change is not parsed again.
#pragma once

#include "driver/input.h"
#include "frontend/frontend.h"

typedef struct {
    const Project *project;
    const Frontend *frontend;
    uint64_t context; // all that decides a unit besides its own file, headers and flags
} UnitCache;

UnitCache unit_cache_open(const Project *project, const Frontend *frontend, const Settings *settings);

// Sets the input's unit and identity if one is stored and all that it was made from is unchanged.
bool unit_cache_get(Arena *arena, const UnitCache *cache, Input *input);

// Stores the input's unit, of which `bytes` is the serialised form, and sets its identity.
void unit_cache_put(const UnitCache *cache, Input *input, const Buffer *bytes);
