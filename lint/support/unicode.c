#include "support/unicode.h"

#include <locale.h>
#include <wchar.h>

Character character_at(const char *text)
{
    static const uint32_t least_code[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    Character single = {bytes[0], 1, bytes[0] < 0x80};
    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8)
        return single;
    uint32_t size = 2U + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    uint32_t code = bytes[0] & (0x7FU >> size);
    for (uint32_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return single;
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code < least_code[size] || code > 0x10FFFF || is_surrogate ? single
                                                                      : (Character){code, size, true};
}

// Control codes, line separators, and the marks that make a terminal reorder the text around them.
static bool is_control(uint32_t code)
{
    return code < 0x20 || (code >= 0x7F && code <= 0x9F) || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069);
}

// The output is UTF-8 whatever the user's locale, so widths are asked of a UTF-8 locale.
static size_t columns_of(uint32_t code)
{
    enum {
        FIRST_COMBINING = 0x300,
    };
    locale_t utf8 = code < FIRST_COMBINING ? NULL : newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    if (!utf8)
        return 1;
    locale_t previous = uselocale(utf8);
    int columns = wcwidth((wchar_t)code);
    uselocale(previous);
    freelocale(utf8);
    return columns < 0 ? 1 : (size_t)columns;
}

size_t append_printable(Arena *arena, Buffer *buffer, const char *character)
{
    Character c = character_at(character);
    if (c.is_valid && !is_control(c.code)) {
        buffer_append(arena, buffer, character, c.size);
        return columns_of(c.code);
    }
    size_t before = buffer->count;
    buffer_format(arena, buffer, c.size == 1 ? "\\x%02X" : "\\u%04X", c.code);
    return buffer->count - before;
}

const char *text_printable(Arena *arena, const char *text)
{
    Buffer shown = {0};
    for (; *text; text += character_at(text).size)
        append_printable(arena, &shown, text);
    return buffer_text(&shown);
}

const char *text_valid(Arena *arena, const char *text)
{
    Buffer valid = {0};
    while (*text) {
        Character c = character_at(text);
        buffer_append(arena, &valid, c.is_valid ? text : "\xEF\xBF\xBD", c.is_valid ? c.size : 3);
        text += c.size;
    }
    return buffer_text(&valid);
}

json_t *json_of_text(const char *text)
{
    Arena arena = {0};
    json_t *string = json_string(text_valid(&arena, text));
    arena_free(&arena);
    return string;
}
