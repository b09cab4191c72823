// The texts that clang was given for one parse. Asking libclang for a file's contents would search
// every macro expansion, those of the precompiled headers too.
#pragma once

#include "frontend/builtin.h"
#include "support/map.h"

typedef struct {
    const char *path; // resolved
    const char *text; // empty for a file that clang read itself
    size_t size;
} Text;

typedef struct {
    Arena *arena;
    Map by_path;
    Map by_file;
} Texts;

Texts *texts_new(Arena *arena, const VirtualFiles *files);
const Text *text_at(Texts *texts, const char *path);
const Text *text_of_file(Texts *texts, CXFile file);

// From where the location was spelled, in a macro too, to the end of its file.
const char *text_spelled_at(Texts *texts, CXSourceLocation location, const Text **whole);
