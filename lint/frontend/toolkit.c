#include "frontend/toolkit.h"

#include "support/files.h"

#include <glob.h>

static bool has_header(Arena *arena, const char *toolkit, const char *name)
{
    return is_file(text_format(arena, "%s/include/%s", toolkit, name));
}

const char *toolkit_at(Arena *arena, const char *root)
{
    if (!root || !*root)
        return NULL;
    Strings candidates = {0};
    Strings targets;
    vec_push(arena, &candidates, root);
    if (list_directory(arena, path_join(arena, root, "targets"), &targets))
        vec_each (target, &targets)
            vec_push(arena, &candidates, text_format(arena, "%s/targets/%s", root, *target));
    vec_each (candidate, &candidates)
        if (has_header(arena, *candidate, "cuda_runtime.h"))
            return path_resolve(arena, *candidate);
    return NULL;
}

bool toolkit_is_usable(Arena *arena, const char *toolkit)
{
    return has_header(arena, toolkit, "cuda.h") && has_header(arena, toolkit, "crt/host_runtime.h") &&
           (has_header(arena, toolkit, "cuda/std/type_traits") ||
            has_header(arena, toolkit, "cccl/cuda/std/type_traits"));
}

static void add_roots_of_nvcc(Arena *arena, Strings *roots)
{
    const char *search_path = getenv("PATH");
    Strings directories = text_split(arena, search_path ? search_path : "", ':');
    vec_each (directory, &directories) {
        const char *nvcc = path_join(arena, *directory, "nvcc");
        if (is_file(nvcc)) {
            vec_push(arena, roots, path_directory(arena, path_directory(arena, path_resolve(arena, nvcc))));
            vec_push(arena, roots, path_directory(arena, *directory));
        }
    }
}

static int newer_first(const void *a, const void *b)
{
    return strverscmp(*(const char *const *)b, *(const char *const *)a);
}

static void add_versioned_roots(Arena *arena, Strings *roots, const char *pattern)
{
    glob_t matches;
    if (glob(pattern, 0, NULL, &matches) != 0)
        return;
    qsort((void *)matches.gl_pathv, matches.gl_pathc, sizeof *matches.gl_pathv, newer_first);
    for (size_t i = 0; i < matches.gl_pathc; i++)
        vec_push(arena, roots, text_copy(arena, matches.gl_pathv[i]));
    globfree(&matches);
}

const char *toolkit_find(Arena *arena)
{
    Strings roots = {0};
    vec_push(arena, &roots, getenv("CUDA_PATH"));
    vec_push(arena, &roots, getenv("CUDA_HOME"));
    add_roots_of_nvcc(arena, &roots);
    vec_push(arena, &roots, getenv("CONDA_PREFIX"));
    add_versioned_roots(arena, &roots, "/usr/local/cuda");
    add_versioned_roots(arena, &roots, "/usr/local/cuda-*");
    add_versioned_roots(arena, &roots, "/opt/cuda*");
    add_versioned_roots(arena, &roots, "/opt/nvidia/hpc_sdk/*/*/cuda");
    vec_push(arena, &roots, "/usr");
    vec_each (root, &roots) {
        const char *toolkit = toolkit_at(arena, *root);
        if (toolkit && toolkit_is_usable(arena, toolkit))
            return toolkit;
    }
    return NULL;
}
