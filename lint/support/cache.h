// The cache directory. An entry is written under another name and renamed, and it carries a
// checksum, so concurrent runs, kills and damage can only cause a miss. No failure is reported:
// the run is merely slower.
#pragma once

#include "support/wire.h"

#include <sys/stat.h>

typedef struct {
    const char *directory; // NULL: keep nothing
    bool is_writable;
    size_t max_size;
    struct timespec opened;
    uint64_t executable; // tells builds of cudalint apart
} Cache;

Cache cache_open(Arena *arena, bool is_enabled);

// `kind` names a subdirectory. Returns false if there is no sound entry.
bool cache_read(Arena *arena, const Cache *cache, const char *kind, uint64_t key, Reader *entry);
void cache_write(const Cache *cache, const char *kind, uint64_t key, const Buffer *entry);

// Deletes the least recently used files, precompiled headers included, until the rest fit.
void cache_trim(const Cache *cache);

// Stands for a file's contents without reading them. NULL stands for a missing file.
void write_stamp(Writer *writer, const struct stat *status);
void write_stamp_of(Writer *writer, const char *path);

// Whether the file was last changed before this run began. If not, the run may have seen two
// versions of it, or the next change may leave its stamp as it is; nothing made from it is kept.
bool cache_predates_run(const Cache *cache, const struct stat *status);
