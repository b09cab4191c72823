#include "frontend/builtin.h"

#include <fnmatch.h>

static const struct CXUnsavedFile FILES[] = {
#define BUILTIN(name, text) {BUILTIN_ROOT "/" name, text, sizeof(text) - 1},
#define SOURCES_HASH(hash)
#include "embedded.h"
#undef BUILTIN
#undef SOURCES_HASH
};

const char *builtin_sources_hash(void)
{
#define BUILTIN(name, text)
#define SOURCES_HASH(hash) return hash;
#include "embedded.h"
}

void virtual_file_add(Arena *arena, VirtualFiles *files, const char *path, const char *text)
{
    vec_push(arena, files, (struct CXUnsavedFile){path, text, strlen(text)});
}

VirtualFiles builtin_files(Arena *arena)
{
    return (VirtualFiles){arena_copy(arena, FILES, sizeof FILES), COUNT_OF(FILES), COUNT_OF(FILES)};
}

static bool stands_in_for(Arena *arena, const char *text, const char *name)
{
    static const char marker[] = "// Stands in for:";
    while (text_starts_with(text, marker)) {
        text += strlen(marker);
        size_t length = strcspn(text, "\n");
        Strings patterns = text_split(arena, text_slice(arena, text, length), ' ');
        vec_each (pattern, &patterns)
            if (fnmatch(*pattern, name, FNM_CASEFOLD) == 0)
                return true;
        text += length + 1;
    }
    return false;
}

const char *builtin_stand_in(Arena *arena, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(FILES); i++)
        if (stands_in_for(arena, FILES[i].Contents, name))
            return FILES[i].Filename + strlen(BUILTIN_ROOT "/");
    return NULL;
}
