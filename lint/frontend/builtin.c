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

// The rest of each line that begins with `label`, in the comment that opens a header.
static Strings labelled_lines(Arena *arena, const char *text, const char *label)
{
    Strings lines = {0};
    for (; text_starts_with(text, "// "); text += strcspn(text, "\n") + 1) {
        const char *line = text + strlen("// ");
        if (text_starts_with(line, label))
            vec_push(arena, &lines,
                     text_slice(arena, line + strlen(label), strcspn(line, "\n") - strlen(label)));
    }
    return lines;
}

static bool lists(Arena *arena, const char *text, const char *label, const char *name, int flags)
{
    Strings lines = labelled_lines(arena, text, label);
    vec_each (line, &lines) {
        Strings patterns = text_split(arena, *line, ' ');
        vec_each (pattern, &patterns)
            if (fnmatch(*pattern, name, flags) == 0)
                return true;
    }
    return false;
}

static const char *name_of(const struct CXUnsavedFile *file)
{
    return file->Filename + strlen(BUILTIN_ROOT "/");
}

static const char *header_listing(Arena *arena, const char *label, const char *name, int flags)
{
    for (size_t i = 0; i < COUNT_OF(FILES); i++)
        if (lists(arena, FILES[i].Contents, label, name, flags))
            return name_of(&FILES[i]);
    return NULL;
}

const char *builtin_stand_in(Arena *arena, const char *name)
{
    return header_listing(arena, "Stands in for: ", name, FNM_CASEFOLD);
}

const char *builtin_declaring(Arena *arena, const char *name)
{
    return header_listing(arena, "Included for: ", name, 0);
}

Family builtin_family(Arena *arena, const Strings *headers, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        const char *text = FILES[i].Contents;
        if (!strings_contain(headers, name_of(&FILES[i])) || !lists(arena, text, "Also has: ", name, 0))
            continue;
        Strings results = labelled_lines(arena, text, "Which return: ");
        return (Family){name_of(&FILES[i]), results.count ? results.items[0] : NULL};
    }
    return (Family){0};
}
