#include "frontend/installation.h"

#include "installation_paths.h"
#include "support/files.h"

static const struct {
    const char *option;
    const char *path;
} HEADERS[] = {
    {"-resource-dir=", CLANG_RESOURCE_DIRECTORY},
#ifdef BUNDLED_HEADERS
    // These replace the machine's C++ library, which may be absent or too old for C++17.
    {"-stdlib++-isystem", BUNDLED_HEADERS "/c++"},
    {"-stdlib++-isystem", BUNDLED_HEADERS "/c++/backward"},
    // The machine's own C library comes first, since its other installed headers go with it.
    {"-idirafter", BUNDLED_HEADERS "/c"},
#endif
};

const char *installation_libclang(Arena *arena)
{
    return path_from_program(arena, CLANG_LIBRARY);
}

void installation_add_arguments(Arena *arena, Strings *arguments)
{
    for (size_t i = 0; i < COUNT_OF(HEADERS); i++)
        vec_push(arena, arguments,
                 text_format(arena, "%s%s", HEADERS[i].option, path_from_program(arena, HEADERS[i].path)));
}

void installation_add_directories(Arena *arena, Strings *directories)
{
    vec_push(arena, directories, path_from_program(arena, CLANG_RESOURCE_DIRECTORY "/include"));
#ifdef BUNDLED_HEADERS
    vec_push(arena, directories, path_from_program(arena, BUNDLED_HEADERS "/c"));
#endif
}
