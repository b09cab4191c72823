#include "frontend/frontend.h"

#include "frontend/installation.h"
#include "frontend/lower/lower.h"
#include "frontend/recovery.h"
#include "frontend/toolkit.h"
#include "support/files.h"

#include <sys/stat.h>

const char *frontend_init(Arena *arena, Frontend *frontend, const char *cuda_path)
{
    // Else libclang starts a thread for each parse, with a heap that grows a page at a time.
    setenv("LIBCLANG_NOTHREADS", "1", false);
    frontend->tree = arena_new(arena, Tree, arena);
    frontend->checked_headers = arena_new(arena, CheckedHeaders, arena);
    frontend->toolkit = cuda_path ? NULL : toolkit_find(arena);
    if (!cuda_path || text_equal(cuda_path, "none"))
        return NULL;
    const char *toolkit = toolkit_at(arena, cuda_path);
    if (!toolkit)
        return text_format(arena, "no CUDA Toolkit in '%s': it has no include/cuda_runtime.h", cuda_path);
    frontend->toolkit = toolkit_is_usable(arena, toolkit) ? toolkit : NULL;
    return NULL;
}

static long long modified_at(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? (long long)status.st_mtime : 0;
}

const char *frontend_version(Arena *arena, const Frontend *frontend)
{
    // Installing, updating or removing a package touches the folder of its headers.
    const char *toolkit = frontend->toolkit ? path_join(arena, frontend->toolkit, "include") : "";
    const char *paths[] = {installation_libclang(arena), toolkit, "/usr/include", "/usr/include/c++",
                           "/usr/local/include"};
    Buffer version = {0};
    buffer_format(arena, &version, "%s%s", builtin_sources_hash(), search_environment(arena));
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        buffer_format(arena, &version, " %s@%lld", paths[i], modified_at(paths[i]));
    return version.items;
}

Unit *frontend_lower(Arena *arena, const Frontend *frontend, Sources *sources, const ParseJob *job,
                     const char **error)
{
    if (!sources_get(sources, job->path)) {
        *error = sources_failure(sources, job->path);
        return NULL;
    }
    CompilerFlags flags = compiler_flags_sort(arena, frontend->toolkit, &job->flags);
    Parser parser = {arena,
                     job->path,
                     {frontend->cache_directory, frontend->checked_headers},
                     clang_createIndex(1, 0),
                     (Includes){arena, sources, frontend->tree, &flags, job->path}};
    parser.why_no_instances = job->why_no_instances;
    includes_begin(&parser.includes, job->path);
    parser.opening = opening_of(arena, &parser.includes.files.items[0]);
    Parse parse = parse_with_recovery(&parser);
    Unit *unit = parse.translation_unit ? lower_unit(&parser, &parse) : NULL;
    if (!unit)
        *error = "clang could not parse it with these flags";
    clang_disposeTranslationUnit(parse.translation_unit);
    clang_disposeIndex(parser.index);
    return unit;
}

bool frontend_includes_unchanged(Arena *arena, const Frontend *frontend, const ParseJob *job,
                                 const Unit *unit)
{
    CompilerFlags flags = compiler_flags_sort(arena, frontend->toolkit, &job->flags);
    Includes includes = {arena, .tree = frontend->tree, .flags = &flags, .source = job->path};
    vec_each (lookup, &unit->lookups) {
        Include include = {unit_string(unit, lookup->name), unit_string(unit, lookup->directory),
                           lookup->is_quoted, lookup->searched_project};
        const char *found = include_find(&includes, &include);
        if (!text_equal(found ? found : "", unit_string(unit, lookup->found)))
            return false;
    }
    return true;
}

bool frontend_knows_header(Arena *arena, const char *name)
{
    // HIP's are under a condition that is off.
    return text_among(
               text_slice(arena, name, strcspn(name, "/")),
               "sys linux arpa net netinet mach bits cuda cub thrust cooperative_groups nvtx3 hip hipcub hipblas hipfft hiprand") ||
           builtin_stand_in(arena, name);
}
