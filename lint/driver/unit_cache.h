// Lowered units on disk, so that a file which did not change is not parsed again.
#pragma once

#include "frontend/frontend.h"

// NULL unless a unit is stored for the job and all that it was made from is unchanged.
const Unit *unit_cache_get(Arena *arena, const Frontend *frontend, Sources *sources, const ParseJob *job);

// Failing to store a unit only costs time, so it is not reported.
void unit_cache_put(Arena *arena, const Frontend *frontend, Sources *sources, const ParseJob *job,
                    const Unit *unit);
