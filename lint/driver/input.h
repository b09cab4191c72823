// A file that the run parses, because it was named or because a named file needs it.
#pragma once

#include "driver/builds.h"
#include "ir/unit.h"

typedef VEC(struct Input *) Inputs;

// A function or a global that the unit uses and does not define.
typedef struct {
    FunctionId function; // one of the two is set
    VariableId variable;
    const Unit *definer; // NULL while it is unresolved
    bool is_searched;    // no unparsed file could define it better
} Import;

typedef struct Input {
    ProjectFile *file;
    const char *purpose; // why it is parsed although it was not named
    Build build;

    const Unit *unit;
    const char *error; // why there is no unit
    uint64_t identity; // stands for the unit and its sources; 0 unless the cache has the unit
    bool was_cached;

    VEC(Import) imports;
    Inputs definers; // of its imports
    Inputs callers;
    bool leads_to_target; // it holds a file to lint, or calls into one
    bool is_needed;       // it leads to a target, or such an input uses it
    bool callers_are_searched;
    size_t linked_nodes; // of the others in the group that it stands for
    struct Input *group; // leads to the one input that stands for all that are linked with it
} Input;
