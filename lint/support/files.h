// Paths and whole files. A function that fails leaves the cause in errno.
#pragma once

#include "support/text.h"

#include <sys/stat.h>

bool file_read(Arena *arena, const char *path, Buffer *contents);
bool file_write_all(int descriptor, const void *data, size_t size);

// Readers see the old contents or the new, never a part. An existing file keeps its mode.
bool file_replace(Arena *arena, const char *path, const void *data, size_t size);

bool is_file(const char *path);
bool is_directory(const char *path);
bool make_directories(Arena *arena, const char *path);

// The status of each path; all zero for one that is missing. The directory that a run of paths
// shares is looked up once.
struct stat *file_statuses(Arena *arena, const Strings *paths);

// The names in a directory, sorted, without "." and "..".
bool list_directory(Arena *arena, const char *path, Strings *names);

// An absolute `name` stands as it is.
const char *path_join(Arena *arena, const char *directory, const char *name);
const char *path_directory(Arena *arena, const char *path);
const char *path_name(const char *path);

// With its dot; empty when there is none.
const char *path_extension(const char *path);

// Absolute and free of links. A path that does not exist is only made absolute.
const char *path_resolve(Arena *arena, const char *path);

// `path` taken from the directory of the running program, so that an installation can lie anywhere.
const char *path_from_program(Arena *arena, const char *path);

// Whether resolved `path` is `directory` or lies below it.
bool path_is_within(const char *path, const char *directory);

// Resolved `path` relative to `directory` when it lies below it, else unchanged.
const char *path_relative(const char *path, const char *directory);
