// Work is counted in bytes of source text.
#include "driver/neighbours/neighbours.h"

enum {
    KILOBYTE = 1000,
    COST_OF_A_FILE = 30 * KILOBYTE, // starting clang, and the system's headers
    SHARED_HEADER_DISCOUNT = 4,     // what the files of a project share is mostly precompiled
};

size_t budget_of(Need need)
{
    static const size_t kilobytes[NEED_COUNT] = {
        [NEED_URGENT] = 1200, [NEED_CALLEE] = 200, [NEED_CALLER] = 200};
    return kilobytes[need] * KILOBYTE;
}

size_t cost_of(Project *project, ProjectFile *file, const Map *known)
{
    Arena scratch = {0};
    ProjectFiles included = project_included(project, &scratch, file);
    size_t cost = COST_OF_A_FILE;
    vec_each (part, &included) {
        bool is_shared = map_get(known, (const void *)part, sizeof(ProjectFile *)).number;
        cost += (*part)->outline.size / (is_shared ? SHARED_HEADER_DISCOUNT : 1);
    }
    arena_free(&scratch);
    return cost;
}

Map files_read_with(Project *project, Arena *arena, ProjectFile *file)
{
    Map files = {0};
    ProjectFiles included = project_included(project, arena, file);
    vec_each (part, &included)
        map_add(arena, &files, (const void *)part, sizeof(ProjectFile *));
    return files;
}
