#include "frontend/prelude.h"

#include "frontend/builtin.h"
#include "frontend/cursor.h"
#include "support/files.h"

#include <unistd.h>

typedef struct {
    Arena *arena;
    Strings paths;
    Map seen;
} Headers;

static void note_header(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData data)
{
    (void)stack;
    (void)depth;
    Headers *headers = data;
    const char *path = take_string(headers->arena, clang_getFileName(file));
    if (!text_starts_with(path, VIRTUAL_ROOT) && map_add_text(headers->arena, &headers->seen, path))
        vec_push(headers->arena, &headers->paths, path);
}

static bool build(const HeaderEntry *entry, const char *header, const Strings *arguments)
{
    Arena *arena = entry->arena;
    VirtualFiles files = builtin_files(arena);
    const char *main_file = VIRTUAL_ROOT "/precompiled.h";
    virtual_file_add(arena, &files, main_file, text_format(arena, "#include <%s>\n", header));
    CXIndex index = clang_createIndex(0, 0);
    CXTranslationUnit unit = clang_parseTranslationUnit(
        index, main_file, arguments->items, (int)arguments->count, files.items, (unsigned)files.count,
        CXTranslationUnit_ForSerialization | CXTranslationUnit_SkipFunctionBodies |
            CXTranslationUnit_KeepGoing | CXTranslationUnit_Incomplete);
    Headers headers = {arena};
    // This one changes when another version of the standard library is installed.
    vec_push(arena, &headers.paths, "/usr/include/c++");
    if (unit)
        clang_getInclusions(unit, note_header, &headers);
    bool is_saved = header_entry_save(entry, unit, headers.paths, &(Buffer){0});
    clang_disposeTranslationUnit(unit);
    clang_disposeIndex(index);
    return is_saved;
}

static uint64_t key_of(Arena *arena, const char *header, const Strings *arguments)
{
    Writer key = {arena};
    write_text(&key, take_string(arena, clang_getClangVersion()));
    write_text(&key, search_environment(arena));
    write_text(&key, header);
    write_strings(&key, arguments);
    VirtualFiles files = builtin_files(arena);
    vec_each (file, &files)
        if (!text_equal(path_directory(arena, file->Filename),
                        BUILTIN_ROOT "/stand_in")) // no prelude has those
            write_number(&key, hash_bytes(file->Contents, file->Length));
    return writer_hash(&key);
}

static bool open_or_build(const HeaderEntry *entry, const char *header, const Strings *arguments)
{
    Reader notes;
    if (header_entry_open(entry, &notes))
        return true;
    int lock = header_entry_lock(entry);
    if (lock < 0)
        return false;
    bool is_sound = header_entry_open(entry, &notes) || build(entry, header, arguments);
    close(lock);
    return is_sound;
}

HeaderEntry prelude_get(Arena *arena, HeaderCache cache, Dialect dialect, const CompilerFlags *flags)
{
    const char *header = dialect_prelude(dialect);
    if (!header || !cache.directory)
        return (HeaderEntry){0};
    Strings arguments = dialect_arguments(arena, dialect, flags);
    HeaderEntry entry = header_entry(arena, cache.directory, key_of(arena, header, &arguments), 0);
    if (!map_get_text(&cache.checked->keys, header_entry_identity(&entry)).number &&
        !open_or_build(&entry, header, &arguments))
        return (HeaderEntry){0};
    map_add_text(cache.checked->arena, &cache.checked->keys, header_entry_identity(&entry));
    return entry;
}
