#include "frontend/frontend.h"

#include "frontend/cursor.h"
#include "frontend/lower/lower.h"
#include "frontend/recovery.h"
#include "frontend/toolkit.h"
#include "support/files.h"

#include <errno.h>
#include <sys/stat.h>

const char *frontend_init(Arena *arena, Frontend *frontend, const char *cuda_path)
{
    frontend->tree = arena_new(arena, ProjectTree, arena);
    frontend->toolkit = cuda_path ? NULL : toolkit_find(arena);
    if (!cuda_path || text_equal(cuda_path, "none"))
        return NULL;
    const char *toolkit = toolkit_at(arena, cuda_path);
    if (!toolkit)
        return text_format(arena, "no CUDA Toolkit in '%s': it has no include/cuda_runtime.h", cuda_path);
    frontend->toolkit = toolkit_is_usable(arena, toolkit) ? toolkit : NULL;
    return NULL;
}

const char *frontend_version(Arena *arena, const Frontend *frontend)
{
    // Installing, updating or removing a package of the toolkit touches the folder.
    struct stat headers = {0};
    if (frontend->toolkit)
        (void)stat(path_join(arena, frontend->toolkit, "include"), &headers);
    return text_format(arena, "%s %s %s %lld", builtin_sources_hash(), take_string(arena, clang_getClangVersion()),
                       frontend->toolkit ? frontend->toolkit : "none", (long long)headers.st_mtime);
}

Unit *frontend_lower(Arena *arena, const Frontend *frontend, Sources *sources, const ParseJob *job,
                     const char **error)
{
    if (!sources_get(sources, job->path)) {
        *error = strerror(errno);
        return NULL;
    }
    CompilerFlags flags = compiler_flags_sort(arena, frontend->toolkit, &job->flags);
    Parser parser = {arena, job->path, frontend->cache_directory, clang_createIndex(1, 0),
                     (Includes){arena, sources, frontend->tree, &flags}};
    includes_scan(&parser.includes, job->path);
    Parse parse = parse_with_recovery(&parser);
    Unit *unit = parse.translation_unit ? lower_unit(&parser, &parse) : NULL;
    if (!unit)
        *error = "clang could not parse it with these flags";
    clang_disposeTranslationUnit(parse.translation_unit);
    clang_disposeIndex(parser.index);
    return unit;
}

bool frontend_includes_unchanged(Arena *arena, const Frontend *frontend, const ParseJob *job, const Unit *unit)
{
    CompilerFlags flags = compiler_flags_sort(arena, frontend->toolkit, &job->flags);
    Includes includes = {arena, .tree = frontend->tree, .flags = &flags};
    vec_each (lookup, &unit->lookups) {
        Include include = {unit_string(unit, lookup->name), unit_string(unit, lookup->directory),
                           lookup->is_quoted, lookup->searched_project};
        const char *found = include_find(&includes, &include);
        if (!text_equal(found ? found : "", unit_string(unit, lookup->found)))
            return false;
    }
    return true;
}
