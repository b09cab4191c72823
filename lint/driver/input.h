// A file that the run parses, because it was named or because a named file needs it.
#pragma once

#include "driver/builds.h"
#include "ir/unit.h"

typedef struct Loader Loader;

typedef struct Input {
    ProjectFile *file;
    const char *purpose; // why it is parsed although it was not named
    Build build;

    const Unit *unit;
    const char *error; // why there is no unit
    uint64_t identity; // stands for the unit and its sources; 0 unless the cache has the unit
    bool was_cached;
    const char *limit; // the one that it met, and for which its templates are not instantiated
    double seconds;    // that parsing it took

    // Worked out on demand.
    struct Mentions *mentions; // by FunctionId
    Map definers;              // Import -> Definers
    bool is_checked;           // it has a neighbourhood of its own
} Input;

typedef VEC(Input *) Inputs;

// By their paths.
void inputs_sort(Inputs *inputs);

// Whether the file is a part of the input's unit.
bool input_holds(const Input *input, const char *path);
