// A file's own unit answers most questions about it. This folder finds the rest, such as what a
// call in a timed stretch does or how a kernel is launched, and picks the other files that may
// answer them. They are paid for from a budget that counts text, so a file gets the same neighbours
// alone, in its directory and on any machine.
#pragma once

#include "analysis/analysis.h"
#include "driver/input.h"

// Why a neighbour is read. Each has a budget of its own.
typedef enum {
    NEED_URGENT, // a timer or a kernel cannot be checked without it
    NEED_CALLEE,
    NEED_CALLER,
    NEED_COUNT,
} Need;

// A question that mattered and was left open.
typedef struct {
    Callee function;
    Span span;
    unsigned subjects; // Subject bits
    const char *reason;
} OpenQuestion;

// One unit to check, and what is read for its sake.
typedef struct {
    Loader *loader;
    Input *own;
    Inputs hosts; // they include it, and their own checks cover what they use of it
    const Wrappers *wrappers;
    Inputs members; // all that were read, `own` too, in the order of their paths
    size_t spent[NEED_COUNT];

    // Set once it has stopped growing.
    bool is_complete;
    bool reaches_gpu;
    Map callers; // the functions of other members that lead to its own, by address
    Inputs calling_members;
    VEC(Units) ties; // each holds the units that define one function and are equally near
    VEC(OpenQuestion) open;
    uint64_t links; // stands for the members and for what each name in them means
} Neighbourhood;

typedef VEC(Neighbourhood *) Neighbourhoods;

// questions.c. Queues the files that are worth reading next, or else completes the neighbourhood.
// All its members must have been parsed.
void neighbourhood_grow(Neighbourhood *neighbourhood);

// link.c

Program *neighbourhood_link(Arena *arena, const Neighbourhood *neighbourhood);
uint64_t hash_of_links(const Neighbourhood *neighbourhood, const Program *program);
bool neighbourhood_has(const Neighbourhood *neighbourhood, const ProjectFile *file);

// cost.c

size_t budget_of(Need need);

// The work of parsing `file` after the files in `known`, a set of ProjectFile pointers.
size_t cost_of(Project *project, ProjectFile *file, const Map *known);
Map files_read_with(Project *project, Arena *arena, ProjectFile *file);

// candidates.c. Outlines pick these, so they may turn out to have nothing to say.

typedef struct {
    ProjectFile *file;
    long distance;
    bool is_ruled_out; // the build files link another that is as near
} Definer;

typedef VEC(Definer) Definers;

// The nearest come first.
const Definers *possible_definers(Project *project, Input *input, Import import);
ProjectFiles possible_callers(Project *project, Arena *arena, const Input *input, const Function *function);

// The sources that may call into a file which has not been parsed.
ProjectFiles possible_users(Project *project, Arena *arena, ProjectFile *file);

// Whether what `from` declares in the file `declarer` may be defined in `to`.
bool may_link(Project *project, const ProjectFile *from, const char *declarer, ProjectFile *to);

const char *import_name(const Unit *unit, Import import);
const char *import_declarer(const Unit *unit, Import import);

// hosts.c

typedef struct {
    ProjectFiles chosen;
    ProjectFiles left_out; // they use its functions too, but the budget ran out
} Hosts;

// The sources that are read to see a fragment in use: those that call the most of it, and one that
// instantiates it.
Hosts choose_hosts(Project *project, Arena *arena, ProjectFile *fragment);
