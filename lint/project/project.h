// What can be known of a project without a compiler: its directories, its build files, an outline
// of each source, who includes whom, and where one program ends and the next begins. The index
// grows as it is asked, and outlines are cached a directory at a time.
#pragma once

#include "project/outline.h"
#include "project/tree.h"
#include "source/source.h"
#include "support/cache.h"

typedef VEC(struct ProjectFile *) ProjectFiles;

// A list that is good while the project has `file_count` files.
typedef struct {
    ProjectFiles files;
    size_t file_count;
} FileList;

typedef struct ProjectFile {
    const char *path; // resolved
    const char *directory;
    FileKind kind;
    Outline outline;
    FileList includes; // a guess, made without the preprocessor or the flags
    FileList includers;
    size_t last_visit;
} ProjectFile;

// Lists of files by a key, made from the project's first `file_count` files.
typedef struct {
    Map lists;
    size_t file_count;
} FileIndex;

typedef struct {
    Arena *arena;
    Sources *sources;
    const Cache *cache;
    Tree *tree;
    size_t jobs;
    ProjectFiles files;
    Map by_path;
    Map by_name;   // the paths of the files with that name
    Map with_main; // the directories in or below which a file defines main
    FileIndex by_included_name;
    FileIndex by_exported_name;
    Map users; // Name -> FileList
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

// lookup.c. These search what has been indexed.

ProjectFiles project_exporters(Project *project, Name name);
ProjectFiles project_users(Project *project, Name name);

// How many of the functions and macros that `file` defines does `user` name?
size_t count_names_used(const ProjectFile *user, const ProjectFile *file);

// The files with an #include that ends in this file name.
ProjectFiles project_spellers(Project *project, const char *name);

// graph.c. These index the project around the file first.

// The file, and then all that it includes or all that include it, however indirectly.
ProjectFiles project_included(Project *project, Arena *arena, ProjectFile *file);
ProjectFiles project_including(Project *project, Arena *arena, ProjectFile *file);
bool project_includes(Project *project, ProjectFile *file, const char *header);

// Those of project_including that are compiled for themselves, and so hold the file's code.
ProjectFiles project_compiled_with(Project *project, Arena *arena, ProjectFile *file);

// Whether the paths lie in sibling directories that each hold a main.
bool project_separates(const Project *project, const char *a, const char *b);

// Whether the file is compiled only as a part of others: a header, or a source without a main
// that a file beside or above it includes.
bool is_fragment(Project *project, ProjectFile *file);

// By its name, its text, or GPU work in what it includes. A library that is merely usable on the
// device does not make CUDA files of all its users, nor does a vendored one of its own tests.
bool uses_cuda(Project *project, ProjectFile *file);

static inline bool is_header(const ProjectFile *file)
{
    return file->kind == FILE_HEADER || file->kind == FILE_CUDA_HEADER;
}

static inline bool has_main(const ProjectFile *file)
{
    return file->outline.flags & OUTLINE_MAIN;
}
