// The directories of a run, each listed once, without what Git ignores.
#pragma once

#include "driver/project/ignore.h"
#include "support/map.h"

typedef enum {
    FILE_OTHER,
    FILE_CUDA,        // .cu
    FILE_HOST,        // .c, .cpp and the like
    FILE_CUDA_HEADER, // .cuh
    FILE_HEADER,
} FileKind;

FileKind file_kind(const char *path);

typedef struct Directory {
    const char *path;          // resolved
    struct Directory *parent;  // NULL for "/"
    const IgnoreRule *ignored; // for its entries

    // Set by tree_list. All paths are resolved, and in the order of their names.
    bool is_listed;
    int error; // the errno of a failed listing
    size_t entry_count;
    bool is_environment; // of Python or conda: installed packages, not the project
    Strings files;       // those of a known kind
    Strings subdirectories;
    Strings linked_directories;

    // How far the index has come.
    bool is_indexed;
    bool is_indexed_throughout;
    bool is_covered;
} Directory;

typedef struct {
    Arena *arena;
    Map directories;
} Tree;

Directory *tree_list(Tree *tree, const char *path);
