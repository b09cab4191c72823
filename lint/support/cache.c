#include "support/cache.h"

#include "support/files.h"
#include "support/map.h"

#include <fcntl.h>
#include <inttypes.h>
#include <time.h>
#include <unistd.h>

// Only this subdirectory is ever written or trimmed, whatever directory the user names. Its number
// goes up when the layout of an entry changes.
#define STORE_NAME "store-v1"

enum {
    MEGABYTE = 1 << 20,
    DEFAULT_MEGABYTES = 2048,
    TOUCH_INTERVAL_SECONDS = 600,
    COARSEST_TIMESTAMP_SECONDS = 2,
};

static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static const char *chosen_directory(Arena *arena)
{
    const char *own = variable("CUDALINT_CACHE_DIR");
    const char *caches = variable("XDG_CACHE_HOME");
    const char *home = variable("HOME");
    if (own)
        return own;
    if (caches && *caches == '/') // the XDG specification has a relative one ignored
        return path_join(arena, caches, "cudalint");
    return home ? path_join(arena, home, ".cache/cudalint") : NULL;
}

static size_t chosen_size(void)
{
    const char *text = variable("CUDALINT_CACHE_MB");
    char *end = NULL;
    unsigned long megabytes = text ? strtoul(text, &end, 10) : 0;
    return (text && !*end && megabytes < SIZE_MAX / MEGABYTE ? megabytes : DEFAULT_MEGABYTES) * MEGABYTE;
}

Cache cache_open(Arena *arena, bool is_enabled)
{
    Cache cache = {.max_size = chosen_size()};
    clock_gettime(CLOCK_REALTIME_COARSE, &cache.opened); // the clock that file times come from
    const char *chosen = is_enabled ? chosen_directory(arena) : NULL;
    struct stat status;
    if (chosen && stat("/proc/self/exe", &status) == 0) {
        Writer stamp = {arena};
        write_stamp(&stamp, &status);
        cache.executable = writer_hash(&stamp);
        cache.directory = path_resolve(arena, path_join(arena, chosen, STORE_NAME));
        cache.is_writable = make_directories(arena, cache.directory) && access(cache.directory, W_OK) == 0;
    }
    return cache;
}

static const char *entry_path(Arena *arena, const Cache *cache, const char *kind, uint64_t key)
{
    return text_format(arena, "%s/%s/%016" PRIx64, cache->directory, kind, key);
}

// With the key in it, an entry under the wrong name fails too.
static uint64_t checksum(uint64_t key, const char *bytes, size_t size)
{
    return key ^ hash_bytes(bytes, size);
}

bool cache_read(Arena *arena, const Cache *cache, const char *kind, uint64_t key, Reader *entry)
{
    const char *path = cache->directory ? entry_path(arena, cache, kind, key) : NULL;
    struct stat status;
    Buffer contents;
    if (!path || stat(path, &status) != 0 || !S_ISREG(status.st_mode) || !file_read(arena, path, &contents))
        return false;
    *entry = (Reader){contents.items, contents.count};
    uint64_t stored = read_number(entry);
    if (entry->failed || stored != checksum(key, entry->at, entry->left))
        return false;
    if (cache->opened.tv_sec - status.st_mtime > TOUCH_INTERVAL_SECONDS)
        utimensat(AT_FDCWD, path, NULL, 0);
    return true;
}

void cache_write(const Cache *cache, const char *kind, uint64_t key, const Buffer *entry)
{
    if (!cache->is_writable)
        return;
    Arena arena = {0};
    Writer file = {&arena};
    write_number(&file, checksum(key, buffer_text(entry), entry->count));
    buffer_append(&arena, &file.bytes, entry->items, entry->count);
    const char *path = entry_path(&arena, cache, kind, key);
    if (make_directories(&arena, path_directory(&arena, path)))
        file_replace(&arena, path, file.bytes.items, file.bytes.count);
    arena_free(&arena);
}

void write_stamp(Writer *writer, const struct stat *status)
{
    write_number(writer, status ? status->st_ino : 0);
    if (status) {
        write_number(writer, (uint64_t)status->st_size);
        write_bytes(writer, &status->st_mtim, sizeof status->st_mtim);
        write_bytes(writer, &status->st_ctim, sizeof status->st_ctim);
    }
}

void write_stamp_of(Writer *writer, const char *path)
{
    struct stat status;
    write_stamp(writer, stat(path, &status) == 0 ? &status : NULL);
}

bool cache_predates_run(const Cache *cache, const struct stat *status)
{
    struct timespec changed = status->st_ctim;
    if (!changed.tv_nsec) // a file system that keeps whole seconds
        changed.tv_sec += COARSEST_TIMESTAMP_SECONDS;
    return changed.tv_sec != cache->opened.tv_sec ? changed.tv_sec < cache->opened.tv_sec
                                                  : changed.tv_nsec < cache->opened.tv_nsec;
}
