#include "frontend/header_entry.h"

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

HeaderEntry header_entry(Arena *arena, const char *directory, uint64_t key, uint64_t version)
{
    HeaderEntry entry = {arena, text_format(arena, "%s/%016" PRIx64, directory, key)};
    entry.stem = version ? text_format(arena, "%s-%016" PRIx64, entry.family, version) : entry.family;
    entry.precompiled = text_format(arena, "%s.pch", entry.stem);
    return entry;
}

static const char *part_of(const HeaderEntry *entry, const char *extension)
{
    return text_format(entry->arena, "%s.%s", entry->stem, extension);
}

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

static Buffer contents_of(Arena *arena, const char *path)
{
    Buffer contents;
    return is_file(path) && file_read(arena, path, &contents) ? contents : (Buffer){0};
}

// Hashing tens of megabytes takes a good part of a parse, so the hash is kept beside the file's stamp.
static uint64_t digest_of(const HeaderEntry *entry)
{
    struct stat status;
    if (stat(entry->precompiled, &status) != 0)
        return 0;
    const char *stamp = stamp_of(entry->arena, &status);
    Buffer kept = contents_of(entry->arena, part_of(entry, "digest"));
    if (kept.count && text_starts_with(kept.items, stamp))
        return strtoull(kept.items + strlen(stamp), NULL, 16);
    uint64_t digest = hash_of_file(entry->precompiled);
    const char *text = text_format(entry->arena, "%s%" PRIx64 "\n", stamp, digest);
    (void)file_replace(entry->arena, part_of(entry, "digest"), text, strlen(text));
    return digest;
}

static uint64_t seal(const HeaderEntry *entry, const Strings *headers, const char *notes, size_t size)
{
    Writer facts = {entry->arena};
    write_number(&facts, digest_of(entry));
    write_number(&facts, hash_bytes(notes, size));
    const struct stat *statuses = file_statuses(entry->arena, headers);
    for (const struct stat *status = statuses; status < statuses + headers->count; status++) {
        write_number(&facts, (uint64_t)status->st_size);
        write_bytes(&facts, &status->st_mtim, sizeof status->st_mtim);
    }
    return writer_hash(&facts);
}

// The cache is trimmed by age. A preamble names its prelude's time of change, so only the time of
// use is set. The new stamp also has the bytes hashed again now and then.
static void mark_as_used(const HeaderEntry *entry)
{
    const char *inputs = part_of(entry, "inputs");
    struct stat status;
    if (stat(inputs, &status) == 0 && labs(time(NULL) - status.st_mtime) > TOUCH_INTERVAL_SECONDS) {
        (void)utimensat(AT_FDCWD, entry->precompiled, (struct timespec[]){{0, UTIME_NOW}, {0, UTIME_OMIT}},
                        0);
        (void)utimensat(AT_FDCWD, inputs, NULL, 0);
    }
}

bool header_entry_open(const HeaderEntry *entry, Reader *notes)
{
    mark_as_used(entry);
    Buffer bytes = contents_of(entry->arena, part_of(entry, "inputs"));
    Reader reader = {bytes.items, bytes.count};
    uint64_t sealed = read_number(&reader);
    Strings headers = read_strings(entry->arena, &reader);
    *notes = (Reader){0};
    notes->at = read_bytes(&reader, &notes->left);
    return !reader.failed && sealed == seal(entry, &headers, notes->at, notes->left);
}

// Those include what a process that was killed had written under a temporary name.
static void remove_versions(const HeaderEntry *entry)
{
    const char *directory = path_directory(entry->arena, entry->family);
    Strings names;
    list_directory(entry->arena, directory, &names);
    vec_each (name, &names)
        if (text_starts_with(*name, path_name(entry->family)) && !text_ends_with(*name, ".lock"))
            unlink(path_join(entry->arena, directory, *name));
}

bool header_entry_save(const HeaderEntry *entry, CXTranslationUnit unit, Strings headers, const Buffer *notes)
{
    remove_versions(entry);
    // Clang writes to another name first, so a reader never sees a part.
    if (!unit || clang_saveTranslationUnit(unit, entry->precompiled, 0) != CXSaveError_None)
        return false;
    strings_sort(&headers);
    Writer inputs = {entry->arena};
    write_number(&inputs, seal(entry, &headers, buffer_text(notes), notes->count));
    write_strings(&inputs, &headers);
    write_bytes(&inputs, buffer_text(notes), notes->count);
    return file_replace(entry->arena, part_of(entry, "inputs"), inputs.bytes.items, inputs.bytes.count);
}

// The system releases the lock after a kill.
int header_entry_lock(const HeaderEntry *entry)
{
    if (!make_directories(entry->arena, path_directory(entry->arena, entry->family)))
        return -1;
    int lock = open(text_format(entry->arena, "%s.lock", entry->family),
                    O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (lock >= 0)
        (void)flock(lock, LOCK_EX);
    return lock;
}

const char *header_entry_identity(const HeaderEntry *entry)
{
    struct stat status = {0};
    (void)stat(entry->precompiled, &status);
    return text_format(entry->arena, "%s %jd %jd %" PRIx64, entry->precompiled, (intmax_t)status.st_mtime,
                       (intmax_t)status.st_size, digest_of(entry));
}
