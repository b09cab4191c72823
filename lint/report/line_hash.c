#include "report/line_hash.h"

#include "support/unicode.h"

#include <inttypes.h>

enum {
    WINDOW = 100, // UTF-16 code units from the line's start, without blanks
    BASE = 37,
    END_OF_FILE = 0xFFFF,
    FIRST_OF_TWO_UNITS = 0x10000,
};

static uint64_t hash_from(const Source *source, uint32_t offset)
{
    uint64_t hash = 0;
    int count = 0;
    for (Character next; count < WINDOW && offset < source->size; offset += next.size) {
        next = character_at(source->text + offset);
        uint32_t code = next.code;
        if (code == ' ' || code == '\t' || (code == '\r' && source->text[offset + 1] == '\n'))
            continue;
        uint32_t above = code - FIRST_OF_TWO_UNITS;
        hash = hash * BASE + (code < FIRST_OF_TWO_UNITS ? code : 0xD800 + (above >> 10));
        if (++count < WINDOW && code >= FIRST_OF_TWO_UNITS) {
            hash = hash * BASE + 0xDC00 + (above & 0x3FF);
            count++;
        }
    }
    for (int unit = END_OF_FILE; count < WINDOW; count++, unit = 0)
        hash = hash * BASE + (uint64_t)unit;
    return hash;
}

// "HASH:N" for each line, where it is the Nth with that hash.
static Strings *hashes_of(Arena *arena, const Source *source)
{
    Strings *hashes = arena_array(arena, Strings, 1);
    Map seen = {0};
    for (uint32_t at = 0; at <= source->size; at += (uint32_t)strcspn(source->text + at, "\n") + 1) {
        const char *hash = text_format(arena, "%" PRIx64, hash_from(source, at));
        vec_push(arena, hashes,
                 text_format(arena, "%s:%zu", hash, ++map_slot_text(arena, &seen, hash)->number));
    }
    return hashes;
}

const char *line_hash_of(Arena *arena, Map *hashes_by_path, Location location)
{
    MapValue *slot = map_slot_text(arena, hashes_by_path, location.source->path);
    if (!slot->pointer)
        slot->pointer = hashes_of(arena, location.source);
    const Strings *hashes = slot->pointer;
    return hashes->items[source_position(location.source, location.begin).line - 1];
}
