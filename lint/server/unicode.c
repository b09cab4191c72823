#include "server/unicode.h"

// The size of the valid character at `text`, or 0.
static size_t character_size(const char *text, size_t left)
{
    static const unsigned least[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    unsigned code = (unsigned char)*text;
    if (code < 0x80)
        return 1;
    size_t size = 2 + (code >= 0xE0) + (code >= 0xF0);
    if (code < 0xC0 || code >= 0xF8 || size > left)
        return 0;
    code &= 0x7FU >> size;
    for (size_t i = 1; i < size; i++) {
        if ((text[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3F);
    }
    return code >= least[size] && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF) ? size : 0;
}

char *unicode_mend(Arena *arena, const char *text, size_t *size)
{
    static const char replacement[] = "\xEF\xBF\xBD";
    Buffer mended = {0};
    size_t copied = 0;
    for (size_t at = 0; at < *size;) {
        size_t step = character_size(text + at, *size - at);
        if (!step) {
            buffer_append(arena, &mended, text + copied, at - copied);
            buffer_append(arena, &mended, replacement, sizeof replacement - 1);
            copied = ++at;
        }
        at += step;
    }
    buffer_append(arena, &mended, text + copied, *size - copied);
    *size = mended.count;
    return mended.items;
}

enum {
    ESCAPE_SIZE = sizeof "\\uD800" - 1
};

// Whether the text starts with \uD and then one of `digits`.
static bool is_surrogate_escape(const char *json, size_t left, const char *digits)
{
    return left >= ESCAPE_SIZE && json[0] == '\\' && json[1] == 'u' && (json[2] == 'd' || json[2] == 'D') &&
           json[3] && strchr(digits, json[3]);
}

void unicode_mend_escapes(char *json, size_t size)
{
    static const char high[] = "89abAB";
    static const char low[] = "cdefCDEF";
    for (size_t at = 0; at < size; at++) {
        if (json[at] != '\\')
            continue;
        bool is_high = is_surrogate_escape(json + at, size - at, high);
        if (is_high && is_surrogate_escape(json + at + ESCAPE_SIZE, size - at - ESCAPE_SIZE, low))
            at += ESCAPE_SIZE;
        else if (is_high || is_surrogate_escape(json + at, size - at, low))
            memcpy(json + at, "\\uFFFD", ESCAPE_SIZE);
        at++;
    }
}

size_t utf16_length(const char *text, size_t size)
{
    size_t length = 0;
    for (size_t at = 0; at < size;) {
        size_t step = character_size(text + at, size - at);
        length += step == 4 ? 2 : 1;
        at += step ? step : 1;
    }
    return length;
}

json_t *json_text(const char *text)
{
    Arena arena = {0};
    json_t *string = json_string(unicode_mend(&arena, text, &(size_t){strlen(text)}));
    arena_free(&arena);
    return string;
}
