#include "frontend/toolkit.h"

#include "support/files.h"

bool is_toolkit(Arena *arena, const char *root)
{
    return root && is_file(path_join(arena, root, "include/cuda_runtime.h"));
}

static const char *beside_nvcc(Arena *arena)
{
    const char *search_path = getenv("PATH");
    Strings directories = text_split(arena, search_path ? search_path : "", ':');
    vec_each (directory, &directories) {
        const char *nvcc = path_join(arena, *directory, "nvcc");
        if (is_file(nvcc))
            return path_directory(arena, path_directory(arena, path_resolve(arena, nvcc)));
    }
    return NULL;
}

const char *toolkit_find(Arena *arena)
{
    const char *candidates[] = {
        getenv("CUDA_PATH"),    getenv("CUDA_HOME"), beside_nvcc(arena),
        getenv("CONDA_PREFIX"), "/usr/local/cuda",   "/opt/cuda",
    };
    for (size_t i = 0; i < COUNT_OF(candidates); i++)
        if (is_toolkit(arena, candidates[i]))
            return path_resolve(arena, candidates[i]);
    return NULL;
}
