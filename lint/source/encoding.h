// How a file's characters are stored. Wide encodings are converted to UTF-8. Latin-1, GBK,
// Shift-JIS and their kin keep their bytes: all that matters in them is ASCII already.
#pragma once

#include "support/text.h"

typedef struct {
    const char *wide_name; // as iconv knows it; NULL unless it is UTF-16 or UTF-32
    const char *mark;      // the byte-order mark that the file starts with
    size_t mark_size;
} Encoding;

Encoding encoding_detect(const char *bytes, size_t size);

// Both return false when the input is not valid. The text has no byte-order mark.
bool encoding_decode(Arena *arena, Encoding encoding, const char *bytes, size_t size, Buffer *text);
bool encoding_encode(Arena *arena, Encoding encoding, const char *text, size_t size, Buffer *bytes);

// In GBK, Big5 and Shift-JIS a character's second byte may equal a backslash, which would join the
// next line to a comment or keep a string open. This overwrites those bytes.
void encoding_mask_false_backslashes(char *text);
