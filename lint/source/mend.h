// Repairs of spellings that the author's compiler took and clang does not. Each keeps every
// offset and every line as it was.
#pragma once

#include <stddef.h>

// `text` has a NUL after its `size` bytes, and afterwards none among them.
void mend_text(char *text, size_t size);
