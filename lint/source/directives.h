// A source's preprocessor directives, read without evaluating any.
#pragma once

#include "source/source.h"

typedef struct {
    const char *name; // "include", "ifdef"...
    const char *rest; // without comments and outer blanks
    uint32_t begin;
    uint32_t end;
    uint32_t depth; // the conditional groups around it; a group's own lines stand outside it
} Directive;

typedef VEC(Directive) Directives;

Directives directives_read(Arena *arena, const Source *source);

// Whether the file opens with `#ifndef X` and `#define X`.
bool directives_open_with_guard(const Directives *directives);

bool is_identifier_character(char c);
bool is_identifier(const char *text);
