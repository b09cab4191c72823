// What a glance at a file tells: what it includes, and which names it may define and use. That is
// enough to pick the few files of a project that are worth parsing. Nothing is judged by it.
#pragma once

#include "support/wire.h"

// The hash of an unqualified identifier.
typedef uint32_t Name;

// Sorted, without repeats.
typedef VEC(Name) Names;

enum {
    OUTLINE_MAIN = 1 << 0,
    OUTLINE_CUDA = 1 << 1,
    OUTLINE_GPU_WORK = 1 << 2, // kernels, launches or calls of CUDA; not just `__device__` or an #include
    OUTLINE_FUNCTIONS = 1 << 3,
};

typedef struct {
    uint64_t contents; // their hash; 0 if the file cannot be read
    uint64_t size;
    uint64_t flags;
    Strings includes; // as they are spelled, without quotes or brackets
    Names exported;   // functions and variables that other files can link to
    Names internal;   // the other functions, and macros that take arguments
    Names entries;    // what a caller of those that are exported must spell: the name, or a method's class
    Names classes;    // those that it defines
    Names used;       // in bodies, initialisers and macros, or as the scope of a name
} Outline;

// `text` is a Source's.
Outline outline_scan(Arena *arena, const char *text);

void outline_write(Writer *writer, const Outline *outline);
Outline outline_read(Arena *arena, Reader *reader);

// The name under which an outline has a function or variable of the IR.
Name name_of(const char *qualified);
Name name_of_word(const char *text, size_t length);

// A copy in order and without repeats. It reorders the original.
Names names_settled(Arena *arena, Names names);
bool names_contain(const Names *names, Name name);
