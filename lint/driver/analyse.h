// The work of one analysing worker: walking a program and applying the rules.
#pragma once

#include "driver/neighbours/neighbours.h"

typedef struct {
    Neighbourhoods neighbourhoods; // they have the same members, links and wrappers
    Bitset rules;
    const Cache *cache;
} Analysis;

// Adds what it finds in any file. Where a name has several definitions, a finding must hold with each.
void analyse(Arena *arena, Sources *sources, const Analysis *analysis, Report *report);
