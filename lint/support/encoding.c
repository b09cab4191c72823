#include "support/encoding.h"

#include <iconv.h>
#include <stdint.h>

enum {
    SAMPLE_SIZE = 1024,
    GREATEST_GROWTH = 4, // from ASCII to UTF-32
    LEAST_SECOND_BYTE = 0x40,
};

// Whether most 16-bit units in the sample are ASCII, with the zero byte at offset `zero`.
static bool looks_like_utf16(const char *bytes, size_t size, size_t zero)
{
    size_t units = (size < SAMPLE_SIZE ? size : SAMPLE_SIZE) / 2;
    size_t ascii = 0;
    for (size_t i = 0; i < units; i++) {
        unsigned char other = (unsigned char)bytes[2 * i + 1 - zero];
        ascii += !bytes[2 * i + zero] && other >= '\t' && other <= '~';
    }
    return size % 2 == 0 && ascii * 2 > units;
}

Encoding encoding_detect(const char *bytes, size_t size)
{
    static const Encoding marked[] = {
        {NULL, "\xEF\xBB\xBF", 3},   {"UTF-32LE", "\xFF\xFE\0\0", 4}, {"UTF-32BE", "\0\0\xFE\xFF", 4},
        {"UTF-16LE", "\xFF\xFE", 2}, {"UTF-16BE", "\xFE\xFF", 2},
    };
    for (size_t i = 0; i < COUNT_OF(marked); i++)
        if (size >= marked[i].mark_size && memcmp(bytes, marked[i].mark, marked[i].mark_size) == 0)
            return marked[i];
    if (looks_like_utf16(bytes, size, 1))
        return (Encoding){"UTF-16LE", ""};
    return (Encoding){looks_like_utf16(bytes, size, 0) ? "UTF-16BE" : NULL, ""};
}

static bool append_converted(Arena *arena, const char *from, const char *to, const char *input, size_t size,
                             Buffer *output)
{
    if (!from || !to) {
        buffer_append(arena, output, input, size);
        return true;
    }
    iconv_t converter = iconv_open(to, from);
    if ((intptr_t)converter == -1)
        return false;
    size_t room = size * GREATEST_GROWTH;
    char *converted = arena_alloc(arena, room);
    char *end = converted;
    char *unread = (char *)input;
    bool is_valid = iconv(converter, &unread, &size, &end, &room) != SIZE_MAX;
    iconv_close(converter);
    buffer_append(arena, output, converted, (size_t)(end - converted));
    return is_valid;
}

bool encoding_decode(Arena *arena, Encoding encoding, const char *bytes, size_t size, Buffer *text)
{
    *text = (Buffer){0};
    return append_converted(arena, encoding.wide_name, "UTF-8", bytes + encoding.mark_size,
                            size - encoding.mark_size, text);
}

bool encoding_encode(Arena *arena, Encoding encoding, const char *text, size_t size, Buffer *bytes)
{
    *bytes = (Buffer){0};
    buffer_append(arena, bytes, encoding.mark, encoding.mark_size);
    return append_converted(arena, "UTF-8", encoding.wide_name, text, size, bytes);
}

// The length of the character that starts with a byte above ASCII, or 0 if it is not valid.
typedef size_t CharacterLength(const unsigned char *at);

static size_t utf8_length(const unsigned char *at)
{
    size_t length = (size_t)(at[0] >= 0xC2) * 2 + (at[0] >= 0xE0) + (at[0] >= 0xF0);
    for (size_t i = 1; i < length; i++)
        if ((at[i] & 0xC0) != 0x80)
            return 0;
    return length;
}

static size_t gbk_length(const unsigned char *at)
{
    return at[1] >= LEAST_SECOND_BYTE ? 2 : 0;
}

static size_t shift_jis_length(const unsigned char *at)
{
    bool is_half_width_kana = at[0] >= 0xA1 && at[0] <= 0xDF;
    return is_half_width_kana ? 1 : gbk_length(at);
}

// How many characters above ASCII the text has in that encoding, or SIZE_MAX if it is not valid.
static size_t count_characters(const unsigned char *at, CharacterLength *length_of)
{
    size_t count = 0;
    while (*at) {
        size_t length = *at & 0x80 ? length_of(at) : 1;
        if (!length)
            return SIZE_MAX;
        count += *at >> 7;
        at += length;
    }
    return count;
}

void encoding_mask_false_backslashes(char *text)
{
    unsigned char *at = (unsigned char *)text;
    if (count_characters(at, utf8_length) != SIZE_MAX)
        return;
    // At a line's end that is so even in a file of mixed encodings.
    for (char *slash = strchr(text + 1, '\\'); slash; slash = strchr(slash + 1, '\\'))
        if ((slash[-1] & 0x80) && (slash[1] == '\n' || slash[1] == '\r'))
            *slash = '_';
    // Chinese read as Shift-JIS falls apart into many half-width kana.
    size_t as_gbk = count_characters(at, gbk_length);
    size_t as_shift_jis = count_characters(at, shift_jis_length);
    if (as_gbk == SIZE_MAX && as_shift_jis == SIZE_MAX)
        return;
    CharacterLength *length_of = as_gbk < as_shift_jis ? gbk_length : shift_jis_length;
    while (*at) {
        size_t length = *at & 0x80 ? length_of(at) : 1;
        if (length == 2 && at[1] == '\\')
            at[1] = '_';
        at += length;
    }
}
