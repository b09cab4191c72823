// The members of the type that stands for whatever is unknown. It has every name that the sources
// use after a `.` or `->`: waiting for clang to miss each would cost a parse for every link of a chain.
#pragma once

#include "frontend/includes.h"

#define MEMBERS_FILE VIRTUAL_ROOT "/members.h"

// Sorted and distinct. A name that is given template arguments ends with `<`.
Strings members_used_in(Arena *arena, const Source *source);

// The contents of MEMBERS_FILE: those of all the files, and `others`, which are spelled alike.
const char *members_text(const Includes *includes, const Strings *others);
