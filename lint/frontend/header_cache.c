#include "frontend/header_cache.h"

#include "frontend/cursor.h"
#include "support/files.h"
#include "support/map.h"

#include <fcntl.h>
#include <inttypes.h>
#include <sys/file.h>
#include <unistd.h>

static void precompile(const char *header, const char *output, const Strings *flags)
{
    CXIndex index = clang_createIndex(0, 0);
    unsigned options = CXTranslationUnit_Incomplete | CXTranslationUnit_ForSerialization |
                       CXTranslationUnit_SkipFunctionBodies;
    CXTranslationUnit unit =
        clang_parseTranslationUnit(index, header, flags->items, (int)flags->count, NULL, 0, options);
    if (unit) {
        clang_saveTranslationUnit(unit, output, clang_defaultSaveOptions(unit));
        clang_disposeTranslationUnit(unit);
    }
    clang_disposeIndex(index);
}

const char *header_cache_get(Arena *arena, const char *directory, const char *contents, const Strings *flags)
{
    Buffer key = {0};
    buffer_format(arena, &key, "%s\n%s", take_string(arena, clang_getClangVersion()), contents);
    vec_each (flag, flags)
        buffer_format(arena, &key, "\n%s", *flag);
    const char *header =
        text_format(arena, "%s/%016" PRIx64 ".h", directory, hash_bytes(key.items, key.count));
    const char *output = text_format(arena, "%s.pch", header);
    if (is_file(output))
        return output;
    int lock = make_directories(arena, directory) ? open(directory, O_RDONLY | O_CLOEXEC) : -1;
    if (lock < 0)
        return NULL;
    if (flock(lock, LOCK_EX) == 0 && !is_file(output) &&
        file_replace(arena, header, contents, strlen(contents)))
        precompile(header, output, flags);
    close(lock);
    return is_file(output) ? output : NULL;
}
