// An index of the sources around the named files: their outlines, who includes whom, and where one
// program ends and the next begins. Outlines are cached a directory at a time.
#pragma once

#include "project/outline.h"
#include "project/tree.h"
#include "source/source.h"
#include "support/cache.h"

typedef VEC(struct ProjectFile *) ProjectFiles;

typedef struct ProjectFile {
    const char *path; // resolved
    FileKind kind;
    Outline outline;
    ProjectFiles includes; // a guess, made without the preprocessor or the flags
    ProjectFiles includers;
    size_t last_visit;
} ProjectFile;

typedef struct {
    Arena *arena;
    Sources *sources;
    const Cache *cache;
    Tree *tree;
    ProjectFiles files;
    Map by_path;
    Map by_name;
    Map with_main; // the directories in or below which a file defines main
    size_t linked_count;
    size_t visit_count;
} Project;

// index.c

// Indexes the project that `directory` lies in; of a very large one, the nearest part.
void project_cover(Project *project, const char *directory);

// Indexes the file, and those beside it, unless it is known already.
ProjectFile *project_add(Project *project, const char *path);
ProjectFile *project_lookup(const Project *project, const char *path);

// The hash of a file's text, or 0 if it has none.
uint64_t project_contents(const Project *project, const char *path);

// graph.c

// Brings `includes` and `includers` up to date with the files indexed so far.
void project_link_includes(Project *project);

// The file, and then all that it includes or all that include it, however indirectly.
ProjectFiles project_included(Project *project, Arena *arena, ProjectFile *file);
ProjectFiles project_including(Project *project, Arena *arena, ProjectFile *file);
bool project_includes(Project *project, ProjectFile *file, const char *header);

// Whether the paths lie in sibling directories that each hold a main.
bool project_separates(const Project *project, const char *a, const char *b);

// Whether the file is compiled only as a part of others: a header, or a source without a main
// that a file beside or above it includes.
bool is_fragment(const ProjectFile *file);

// By its name, its text, or GPU work in what it includes. A library that is merely usable on the
// device does not make CUDA files of all its users.
bool uses_cuda(Project *project, ProjectFile *file);

static inline bool is_header(const ProjectFile *file)
{
    return file->kind == FILE_HEADER || file->kind == FILE_CUDA_HEADER;
}

static inline bool has_main(const ProjectFile *file)
{
    return file->outline.flags & OUTLINE_MAIN;
}
