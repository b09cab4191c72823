// Where libclang and the headers that go with it are. An ordinary build names those of the LLVM that it
// was built with. The wheel brings its own, with the C and C++ libraries' headers, and names them
// relative to the program.
#pragma once

#include "support/text.h"

const char *installation_libclang(Arena *arena);

// The arguments that make clang search those headers, and the directories that it then searches.
void installation_add_arguments(Arena *arena, Strings *arguments);
void installation_add_directories(Arena *arena, Strings *directories);
