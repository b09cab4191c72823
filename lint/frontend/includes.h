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

// A header that only clang found to be needed.
typedef struct {
    const char *name;
    const char *directory; // NULL: `name` is the path of a file that clang read
    const char *answer;    // what was supplied for it; empty if nothing
} Request;

typedef struct {
    Arena *arena;
    Sources *sources;
    Tree *tree;
    const CompilerFlags *flags;
    const char *source; // the path of the file being parsed
    VEC(ScannedFile) files;
    VEC(Include) lookups;
    VirtualFiles supplied;
    Strings stand_ins; // the built-in headers among those
    VEC(Request) requests;
    Strings consulted;         // the build files and templates that were read
    Strings roots;             // the folders that turned out to be on the project's include path
    Strings missing_libraries; // the first folder of each header that is certainly included and nowhere
    Map seen;
    bool uses_other_library; // an installed one that no prelude holds
    Prelude prelude;         // the widest that the installed headers call for
} Includes;

// Takes in the main file and all that it includes.
void includes_begin(Includes *includes, const char *path);

// Takes in another file. Returns whether it was new and could be read.
bool includes_scan(Includes *includes, const char *path);

// Finds a header that clang missed in the project, or else a stand-in. Returns whether that is news.
bool includes_supply(Includes *includes, const char *name, const char *directory);

// Makes a request of an earlier run. Returns whether its answer is the same.
bool includes_repeat(Includes *includes, const Request *request);

// The project's file that is nearest to `directory`, or NULL. The unit depends on the answer.
const char *includes_look_up(Includes *includes, Include include);

// Where the flags, and then the project if `searched_project` is set, have the header.
const char *include_find(const Includes *includes, const Include *include);
