// The files that a source includes. They are followed before clang runs, so that it gets each
// one's decoded text, the right precompiled header, and something in place of what is missing.
#pragma once

#include "frontend/builtin.h"
#include "frontend/dialect.h"
#include "project/resolve.h"
#include "source/directives.h"

// Holds a file for each header that no flag leads to, which includes what was found for it.
#define SUPPLIED_ROOT VIRTUAL_ROOT "/supplied"

typedef struct {
    const char *name;
    const char *directory; // of the including file
    bool is_quoted;
    bool searched_project;
    const char *found; // NULL unless it is the project's
} Include;

typedef struct {
    const Source *source;
    Directives directives;
} ScannedFile;

typedef struct {
    Arena *arena;
    Sources *sources;
    Tree *tree;
    const CompilerFlags *flags;
    VEC(ScannedFile) files;
    VEC(Include) lookups;
    VirtualFiles supplied;
    Strings stand_ins; // the built-in headers among those
    Map seen;
    bool uses_thrust; // or CUB or libcu++, other than a copy of the project's own
} Includes;

// Takes in the main file and all that it includes.
void includes_begin(Includes *includes, const char *path);

// Takes in another file. Returns NULL if it was known or cannot be read.
const Source *includes_scan(Includes *includes, const char *path);

// Finds a header that clang missed in the project, or else a stand-in. Returns whether that is news.
bool includes_supply(Includes *includes, const char *name, const char *directory);

// Where the flags, and then the project if `searched_project` is set, have the header.
const char *include_find(const Includes *includes, const Include *include);
