#include "frontend/frontend.h"

#include "frontend/header_cache.h"
#include "frontend/lower/lower.h"
#include "frontend/toolkit.h"
#include "support/files.h"

#include <errno.h>

// Clang has no attribute for managed variables in CUDA, so an annotation marks them.
static const char BROAD_HEADER[] =
    "#undef __managed__\n"
    "#define __managed__ __attribute__((annotate(\"managed\")))\n"
    "#include <algorithm>\n#include <chrono>\n#include <cstdio>\n#include <cstring>\n"
    "#include <fstream>\n#include <iostream>\n#include <map>\n#include <random>\n"
    "#include <sstream>\n#include <string>\n#include <vector>\n"
    "#include <cooperative_groups.h>\n"
    "extern \"C\" cudaError_t cudaThreadSynchronize();\n";

const char *frontend_init(Arena *arena, Frontend *frontend, const char *cuda_path)
{
    if (cuda_path && !is_toolkit(arena, cuda_path))
        return text_format(arena, "no CUDA Toolkit in '%s': it has no include/cuda_runtime.h", cuda_path);
    frontend->toolkit = cuda_path ? path_resolve(arena, cuda_path) : toolkit_find(arena);
    return frontend->toolkit ? NULL : "no CUDA Toolkit found: name it with --cuda-path";
}

static Strings language_flags(Arena *arena, const Frontend *frontend, bool is_c)
{
    Strings flags = text_split(arena, is_c ? "-x c" : "-x cuda --cuda-host-only -std=gnu++17", ' ');
    const char *common[] = {
        "-w",
        "-ferror-limit=0",
        "-fno-spell-checking",
        "-resource-dir=" CUDALINT_CLANG_RESOURCE_DIR,
        text_format(arena, "--cuda-path=%s", frontend->toolkit),
        text_format(arena, "-isystem%s/include", frontend->toolkit),
        text_format(arena, "-isystem%s/include/cccl", frontend->toolkit),
    };
    for (size_t i = 0; i < COUNT_OF(common); i++)
        vec_push(arena, &flags, common[i]);
    return flags;
}

Unit *frontend_lower(Arena *arena, const Frontend *frontend, Sources *sources, const ParseJob *job,
                     const char **error)
{
    const Source *source = sources_get(sources, job->path);
    if (!source) {
        *error = strerror(errno);
        return NULL;
    }
    bool is_c = text_equal(path_extension(job->path), ".c");
    Strings flags = language_flags(arena, frontend, is_c);
    const char *header = !is_c && frontend->cache_directory
                             ? header_cache_get(arena, frontend->cache_directory, BROAD_HEADER, &flags)
                             : NULL;
    if (header) {
        vec_push(arena, &flags, "-include-pch");
        vec_push(arena, &flags, header);
    }
    strings_extend(arena, &flags, &job->flags);

    CXIndex index = clang_createIndex(1, 0);
    struct CXUnsavedFile text = {job->path, source->text, source->size};
    Parse parse = {
        clang_parseTranslationUnit(index, job->path, flags.items, (int)flags.count, &text, 1,
                                   CXTranslationUnit_KeepGoing),
        job->path,
    };
    Unit *unit = parse.translation_unit ? lower_unit(arena, &parse) : NULL;
    if (!unit)
        *error = "clang could not parse it with these flags";
    clang_disposeTranslationUnit(parse.translation_unit);
    clang_disposeIndex(index);
    return unit;
}
