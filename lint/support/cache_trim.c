// Keeps the cache within its size.
#include "support/cache.h"
#include "support/files.h"

#include <time.h>
#include <unistd.h>

// Tells backup tools to skip the directory. Its time is that of the last trim.
#define TAG_NAME "CACHEDIR.TAG"
#define TAG_TEXT "Signature: 8a477f597d28d172789f06886806bc55\n"

enum {
    // Listing a large cache takes longer than linting a file, and a minute adds little to it.
    LARGE_CACHE_SIZE = 512 << 20,
    TRIM_INTERVAL_SECONDS = 60,
    ABANDONED_AFTER_SECONDS = 3600,
    BLOCK_SIZE = 512,
};

typedef struct {
    const char *path;
    size_t size;
    time_t used;
} StoredFile;

typedef VEC(StoredFile) StoredFiles;

static void list_files(Arena *arena, const char *directory, StoredFiles *files)
{
    Strings names;
    list_directory(arena, directory, &names);
    vec_each (name, &names) {
        const char *path = path_join(arena, directory, *name);
        struct stat status;
        if (lstat(path, &status) != 0)
            continue;
        if (S_ISDIR(status.st_mode))
            list_files(arena, path, files);
        else if (text_ends_with(path, ".tmp") && time(NULL) - status.st_mtime > ABANDONED_AFTER_SECONDS)
            unlink(path);
        else
            vec_push(arena, files,
                     (StoredFile){path, (size_t)status.st_blocks * BLOCK_SIZE,
                                  status.st_atime > status.st_mtime ? status.st_atime : status.st_mtime});
    }
}

static int compare_latest_first(const void *first, const void *second)
{
    time_t a = ((const StoredFile *)first)->used;
    time_t b = ((const StoredFile *)second)->used;
    return (a < b) - (a > b);
}

static bool is_due(const Cache *cache, const char *tag)
{
    struct stat status;
    return cache->max_size < LARGE_CACHE_SIZE || stat(tag, &status) != 0 ||
           labs(time(NULL) - status.st_mtime) >= TRIM_INTERVAL_SECONDS;
}

void cache_trim(const Cache *cache)
{
    if (!cache->is_writable)
        return;
    Arena arena = {0};
    const char *tag = path_join(&arena, cache->directory, TAG_NAME);
    StoredFiles files = {0};
    if (is_due(cache, tag)) {
        file_replace(&arena, tag, TAG_TEXT, strlen(TAG_TEXT));
        list_files(&arena, cache->directory, &files);
    }
    vec_sort(&files, compare_latest_first);
    size_t room = cache->max_size;
    vec_each (file, &files) {
        if (file->size <= room)
            room -= file->size;
        else
            unlink(file->path);
    }
    arena_free(&arena);
}
