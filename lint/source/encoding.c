#include "source/encoding.h"

#include "support/unicode.h"

#include <iconv.h>
#include <stdint.h>

enum {
    SAMPLE_SIZE = 1024,
    GREATEST_GROWTH = 4, // from ASCII to UTF-32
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

static bool is_utf8(const char *text)
{
    while (*text && character_at(text).is_valid)
        text += character_at(text).size;
    return !*text;
}

typedef struct {
    size_t characters;      // SIZE_MAX if the text is not valid
    VEC(char *) last_bytes; // those of wider characters that equal a backslash
} Decoding;

static Decoding decode_as(Arena *arena, const char *encoding, char *text)
{
    Decoding decoding = {0};
    iconv_t converter = iconv_open("UTF-32LE", encoding);
    if ((intptr_t)converter == -1)
        return (Decoding){SIZE_MAX};
    for (size_t left = strlen(text); left; decoding.characters++) {
        const char *first = text;
        char character[sizeof(uint32_t)];
        size_t room = sizeof character;
        iconv(converter, &text, &left, &(char *){character}, &room);
        if (text == first) {
            decoding = (Decoding){SIZE_MAX};
            break;
        }
        if (text - first > 1 && text[-1] == '\\')
            vec_push(arena, &decoding.last_bytes, text - 1);
    }
    iconv_close(converter);
    return decoding;
}

static char *next_suspect(char *text)
{
    char *slash = *text ? strchr(text + 1, '\\') : NULL;
    while (slash && !(slash[-1] & 0x80))
        slash = strchr(slash + 1, '\\');
    return slash;
}

void encoding_mask_false_backslashes(char *text)
{
    if (!next_suspect(text) || is_utf8(text))
        return;
    // At a line's end that is so even in a file of mixed encodings.
    for (char *slash = next_suspect(text); slash; slash = next_suspect(slash))
        if (slash[1] == '\n' || slash[1] == '\r')
            *slash = '_';
    // GB18030 divides Big5 rightly too. Chinese read as Shift-JIS falls apart into many half-width kana.
    Arena arena = {0};
    Decoding chinese = decode_as(&arena, "GB18030", text);
    Decoding japanese = decode_as(&arena, "CP932", text);
    const Decoding *likelier = chinese.characters < japanese.characters ? &chinese : &japanese;
    vec_each (byte, &likelier->last_bytes)
        **byte = '_';
    arena_free(&arena);
}
