// Showing bytes that may be anything: paths, and the text of sources.
#pragma once

#include "support/text.h"

#include <jansson.h>
#include <stdint.h>

typedef struct {
    uint32_t code; // the byte itself if it is not valid
    uint32_t size;
    bool is_valid;
} Character;

// Decodes UTF-8. `text` must end with a NUL somewhere.
Character character_at(const char *text);

// Appends the character, or an escape such as \x1B if a terminal would not show it as text.
// Returns how many columns that takes.
size_t append_printable(Arena *arena, Buffer *buffer, const char *character);

// One line of valid UTF-8 with no control characters.
const char *text_printable(Arena *arena, const char *text);

// With U+FFFD for each byte that is not UTF-8.
const char *text_valid(Arena *arena, const char *text);

// Like json_string, but for any bytes.
json_t *json_of_text(const char *text);
