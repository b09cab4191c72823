// Gets units for inputs: from the cache, or else from the frontend in worker processes.
#pragma once

#include "driver/scratch.h"
#include "driver/unit_cache.h"

typedef struct {
    const Settings *settings;
    Project *project;
    Frontend *frontend;
    UnitCache cache;
    Scratch scratch; // holds the precompiled headers when the cache cannot
    Arena units;     // shared, so that no worker is burdened with all units
} Parsing;

// Each input has its build, and gets a unit or an error.
void parse_inputs(Parsing *parsing, const Inputs *inputs);
