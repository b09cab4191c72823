// Sources are bytes, while the protocol carries Unicode and counts it in UTF-16. Everywhere here,
// a byte that is not part of valid UTF-8 stands for one replacement character.
#pragma once

#include "support/text.h"

#include <jansson.h>

// Returns valid UTF-8, and sets `size` to its size.
char *unicode_mend(Arena *arena, const char *text, size_t *size);

// Replaces each escape of half a surrogate pair in JSON text, which Jansson would refuse.
void unicode_mend_escapes(char *json, size_t size);

size_t utf16_length(const char *text, size_t size);

// Like json_string, but for any bytes.
json_t *json_text(const char *text);
