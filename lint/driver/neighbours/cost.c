// Work is counted in bytes of source text.
#include "driver/neighbours/neighbours.h"

#include "frontend/frontend.h"
#include "support/paths.h"

enum {
    KILOBYTE = 1000,
    COST_OF_A_FILE = 30 * KILOBYTE,     // starting clang, and the system's headers
    COST_OF_A_LIBRARY = 300 * KILOBYTE, // if it is installed; if not, its errors cost as much
    SHARED_HEADER_DISCOUNT = 3,         // what the files of a project share is often precompiled
};

size_t budget_of(Need need)
{
    static const size_t kilobytes[NEED_COUNT] = {
        [NEED_URGENT] = 1200, [NEED_CALLEE] = 200, [NEED_CALLER] = 200};
    return kilobytes[need] * KILOBYTE;
}

// Libraries such as Boost are told by how they are spelled, so that the cost is the same on any machine.
static void note_libraries(const Project *project, Arena *arena, const ProjectFile *file, Map *libraries)
{
    vec_each (name, &file->outline.includes) {
        const char *slash = strchr(*name, '/');
        if (slash && !map_get_text(&project->by_name, path_name(*name)).pointer &&
            !frontend_knows_header(arena, *name))
            map_add(arena, libraries, *name, (size_t)(slash - *name));
    }
}

size_t cost_of(Project *project, ProjectFile *file, const Map *known)
{
    Arena scratch = {0};
    ProjectFiles included = project_included(project, &scratch, file);
    size_t cost = COST_OF_A_FILE;
    Map libraries = {0};
    vec_each (part, &included) {
        bool is_shared = map_get(known, (const void *)part, sizeof(ProjectFile *)).number;
        size_t earlier = libraries.count;
        note_libraries(project, &scratch, *part, &libraries);
        size_t bytes = (*part)->outline.size + (libraries.count - earlier) * COST_OF_A_LIBRARY;
        cost += bytes / (is_shared ? SHARED_HEADER_DISCOUNT : 1);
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
