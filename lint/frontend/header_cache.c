#include "frontend/header_cache.h"

#include "frontend/builtin.h"
#include "frontend/cursor.h"
#include "frontend/dialect.h"
#include "support/files.h"
#include "support/map.h"

#include <fcntl.h>
#include <inttypes.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    TOUCH_INTERVAL_SECONDS = 600,
};

typedef struct {
    Arena *arena;
    const char *precompiled;
    const char *inputs;
    const char *digest;
    Strings headers; // while it is being built
} Entry;

static uint64_t hash_of_file(const char *path)
{
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        return 0;
    struct stat status;
    size_t size = fstat(descriptor, &status) == 0 ? (size_t)status.st_size : 0;
    void *bytes = size ? mmap(NULL, size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, descriptor, 0) : MAP_FAILED;
    close(descriptor);
    if (bytes == MAP_FAILED)
        return 0;
    uint64_t hash = hash_bytes(bytes, size);
    munmap(bytes, size);
    return hash;
}

static const char *stamp_of(Arena *arena, const struct stat *status)
{
    return text_format(arena, "%ju %jd %jd.%ld %jd.%ld:", (uintmax_t)status->st_ino,
                       (intmax_t)status->st_size, (intmax_t)status->st_mtim.tv_sec, status->st_mtim.tv_nsec,
                       (intmax_t)status->st_ctim.tv_sec, status->st_ctim.tv_nsec);
}

static const char *text_of(Arena *arena, const char *path)
{
    Buffer text;
    return is_file(path) && file_read(arena, path, &text) ? text.items : "";
}

// Hashing tens of megabytes takes a good part of a parse, so the hash is kept beside the file's stamp.
static uint64_t digest_of(const Entry *entry)
{
    struct stat status;
    if (stat(entry->precompiled, &status) != 0)
        return 0;
    const char *stamp = stamp_of(entry->arena, &status);
    const char *kept = text_of(entry->arena, entry->digest);
    if (text_starts_with(kept, stamp))
        return strtoull(kept + strlen(stamp), NULL, 16);
    uint64_t digest = hash_of_file(entry->precompiled);
    const char *text = text_format(entry->arena, "%s%" PRIx64 "\n", stamp, digest);
    (void)file_replace(entry->arena, entry->digest, text, strlen(text));
    return digest;
}

static const char *seal(const Entry *entry, const Strings *headers)
{
    VEC(int64_t) facts = {0};
    vec_push(entry->arena, &facts, (int64_t)digest_of(entry));
    const struct stat *statuses = file_statuses(entry->arena, headers);
    for (const struct stat *status = statuses; status < statuses + headers->count; status++) {
        vec_push(entry->arena, &facts, status->st_size);
        vec_push(entry->arena, &facts, status->st_mtim.tv_sec);
        vec_push(entry->arena, &facts, status->st_mtim.tv_nsec);
    }
    return text_format(entry->arena, "%016" PRIx64, hash_bytes(facts.items, facts.count * sizeof(int64_t)));
}

static bool is_sound(const Entry *entry)
{
    Strings lines = text_split(entry->arena, text_of(entry->arena, entry->inputs), '\n');
    return lines.count &&
           text_equal(lines.items[0], seal(entry, &(Strings){lines.items + 1, lines.count - 1}));
}

static void note_header(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData data)
{
    (void)stack;
    (void)depth;
    Entry *entry = data;
    const char *path = take_string(entry->arena, clang_getFileName(file));
    if (!text_starts_with(path, VIRTUAL_ROOT) && !strings_contain(&entry->headers, path))
        vec_push(entry->arena, &entry->headers, path);
}

static void write_inputs(Entry *entry)
{
    // This one changes when another version of the standard library is installed.
    vec_push(entry->arena, &entry->headers, "/usr/include/c++");
    strings_sort(&entry->headers);
    Buffer text = {0};
    buffer_format(entry->arena, &text, "%s\n", seal(entry, &entry->headers));
    vec_each (header, &entry->headers)
        buffer_format(entry->arena, &text, "%s\n", *header);
    (void)file_replace(entry->arena, entry->inputs, text.items, text.count);
}

// What a process that was killed had written under a temporary name.
static void remove_remains(const Entry *entry)
{
    const char *directory = path_directory(entry->arena, entry->precompiled);
    const char *own = path_name(entry->precompiled);
    Strings names;
    list_directory(entry->arena, directory, &names);
    vec_each (name, &names)
        if (text_starts_with(*name, own) && !text_equal(*name, own))
            unlink(path_join(entry->arena, directory, *name));
}

static void build(Entry *entry, const char *header, const Strings *arguments)
{
    Arena *arena = entry->arena;
    remove_remains(entry);
    unlink(entry->digest);
    VirtualFiles files = builtin_files(arena);
    const char *main_file = VIRTUAL_ROOT "/precompiled.h";
    virtual_file_add(arena, &files, main_file,
                     text_format(arena, "#include <%s>\n", header + strlen(BUILTIN_ROOT "/")));
    CXIndex index = clang_createIndex(0, 0);
    CXTranslationUnit unit = clang_parseTranslationUnit(
        index, main_file, arguments->items, (int)arguments->count, files.items, (unsigned)files.count,
        CXTranslationUnit_ForSerialization | CXTranslationUnit_SkipFunctionBodies |
            CXTranslationUnit_KeepGoing | CXTranslationUnit_Incomplete);
    // Clang writes to another name first, so a reader never sees a part.
    if (unit && clang_saveTranslationUnit(unit, entry->precompiled, 0) == CXSaveError_None) {
        clang_getInclusions(unit, note_header, entry);
        write_inputs(entry);
    }
    clang_disposeTranslationUnit(unit);
    clang_disposeIndex(index);
}

static const char *entry_stem(Arena *arena, const char *directory, const char *header,
                              const Strings *arguments)
{
    Buffer key = {0};
    buffer_format(arena, &key, "%s%s\n%s", take_string(arena, clang_getClangVersion()),
                  search_environment(arena), header);
    vec_each (argument, arguments)
        buffer_format(arena, &key, "\n%s", *argument);
    VirtualFiles files = builtin_files(arena);
    vec_each (file, &files)
        buffer_format(arena, &key, "\n%" PRIx64, hash_bytes(file->Contents, file->Length));
    return text_format(arena, "%s/%016" PRIx64, directory, hash_bytes(key.items, key.count));
}

// The lock only saves others from doing the same work; the system releases it after a kill.
static bool build_once(Entry *entry, const char *lock_path, const char *header, const Strings *arguments)
{
    int lock = open(lock_path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (lock < 0)
        return false;
    (void)flock(lock, LOCK_EX);
    if (!is_sound(entry))
        build(entry, header, arguments);
    close(lock);
    return is_sound(entry);
}

static const char *identity(const Entry *entry)
{
    struct stat status = {0};
    (void)stat(entry->precompiled, &status);
    return text_format(entry->arena, "%s %ju %jd", entry->precompiled, (uintmax_t)status.st_ino,
                       (intmax_t)status.st_size);
}

// The cache is trimmed by age. The new stamp also has the bytes hashed again now and then.
static void mark_as_used(const Entry *entry)
{
    struct stat status;
    if (stat(entry->precompiled, &status) == 0 &&
        labs(time(NULL) - status.st_mtime) > TOUCH_INTERVAL_SECONDS) {
        (void)utimensat(AT_FDCWD, entry->precompiled, NULL, 0);
        (void)utimensat(AT_FDCWD, entry->inputs, NULL, 0);
    }
}

const char *header_cache_get(Arena *arena, HeaderCache cache, const char *header, const Strings *arguments)
{
    if (!cache.directory)
        return NULL;
    const char *stem = entry_stem(arena, cache.directory, header, arguments);
    Entry entry = {arena, text_format(arena, "%s.pch", stem), text_format(arena, "%s.inputs", stem),
                   text_format(arena, "%s.digest", stem)};
    if (map_get_text(&cache.checked->keys, identity(&entry)).number)
        return entry.precompiled;
    mark_as_used(&entry);
    if (!is_sound(&entry) && !(make_directories(arena, cache.directory) &&
                               build_once(&entry, text_format(arena, "%s.lock", stem), header, arguments)))
        return NULL;
    map_add_text(cache.checked->arena, &cache.checked->keys, identity(&entry));
    return entry.precompiled;
}
