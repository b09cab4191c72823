// Who calls whom among the members of a neighbourhood, and how each function bears on its own file.
#pragma once

#include "driver/neighbours/mentions.h"
#include "driver/neighbours/neighbours.h"

// Each of these passes from a function to all that it calls.
enum {
    ROLE_USED = 1 << 0,    // a walk that shows the own file's code may enter it
    ROLE_OWN_USE = 1 << 1, // the own file's code calls it
    ROLE_TIMED = 1 << 2,   // between two clock readings of the own file
    ROLE_ASYNC = 1 << 3,   // maybe while a copy is under way
};

typedef VEC(struct Vertex *) Vertices;

// A function of one member. An import is one too, and calls its definitions.
typedef struct Vertex {
    Input *input;
    FunctionId id;
    Callee callee;
    const Mentions *mentions;
    Vertices callees;
    Vertices callers;
    unsigned traits; // with those of all that it calls
    unsigned roles;
    bool leads_home; // it is the own file's, or calls such a function
} Vertex;

typedef VEC(Vertex) CallGraph;

CallGraph call_graph(const Neighbourhood *neighbourhood, const Program *program);

// The vertex of a function that `vertex` mentions.
static inline Vertex *vertex_beside(Vertex *vertex, FunctionId id)
{
    return vertex - vertex->id + id;
}
