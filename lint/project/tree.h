// The directories of a run. Each is read once, and seen in two ways: as it is on disk, for finding
// headers and build files, and as the project's own sources, without what Git ignores.
#pragma once

#include "project/ignore.h"
#include "support/map.h"

typedef enum {
    FILE_OTHER,
    FILE_CUDA,        // .cu
    FILE_HOST,        // .c, .cpp and the like
    FILE_CUDA_HEADER, // .cuh
    FILE_HEADER,
} FileKind;

FileKind file_kind(const char *path);

static inline bool is_cuda_file(const char *path)
{
    return file_kind(path) == FILE_CUDA || file_kind(path) == FILE_CUDA_HEADER;
}

// All paths are resolved, and in the order of their names.
typedef struct Directory {
    const char *path;
    struct Directory *parent; // NULL for "/"

    // Set by tree_read.
    bool is_read;
    int error;           // the errno of a failed reading
    Strings folders;     // their paths, without hidden ones and links
    Strings names;       // of the other entries
    Strings links;       // the names of those that are links
    bool is_environment; // of Python or conda: installed packages, not the project

    // Set by tree_list.
    bool is_listed;
    Strings files; // those of a known kind
    Strings subdirectories;
    Strings linked_directories;

    bool knows_ignored;
    const IgnoreRule *ignored;    // for its entries
    bool holds_only_tracked;      // it is ignored, but Git tracks something in it
    struct Directory *repository; // or NULL
    const Map *tracked;           // of a repository: relative paths, of directories too

    // Kept once they were asked for.
    const char *build_script; // the text of the nearest
    const char *root;

    // How far the index has come.
    bool is_indexed;
    bool is_indexed_throughout;
    bool is_covered;
} Directory;

// Nothing is read twice, so one should not outlive a run.
typedef struct {
    Arena *arena;
    Map directories;
} Tree;

Directory *tree_read(Tree *tree, const char *path);
Directory *tree_list(Tree *tree, const char *path);

// Whether a name in the directory matches one of the space-separated patterns, in any case.
bool tree_holds(Tree *tree, const char *directory, const char *patterns);

// The root, a home folder and /tmp hold many unrelated things.
bool is_shared_folder(Arena *arena, const char *directory);

// The repository that holds `directory`; without one, the highest folder that looks like a part of
// the same project.
const char *project_root(Tree *tree, const char *directory);
