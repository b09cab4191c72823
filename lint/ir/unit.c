#include "ir/unit.h"

#include "support/map.h"

enum {
    ALIGNMENT = 8,
};

typedef struct {
    uint64_t checksum; // of everything after this field
    uint64_t flags;
#define X(Item, name) uint64_t name;
    UNIT_TABLES(X)
#undef X
} Header;

Unit *unit_new(Arena *arena)
{
    Unit *unit = arena_array(arena, Unit, 1);
#define X(Item, name) vec_push(arena, &unit->name, (Item){0});
    UNIT_TABLES(X)
#undef X
    unit->problems.count = 0;
    unit->lookups.count = 0;
    return unit;
}

Unit *unit_copy(Arena *arena, const Unit *unit)
{
    Unit *copy = arena_copy(arena, unit, sizeof *unit);
#define X(Item, name)                                                                        \
    copy->name.items = arena_copy(arena, unit->name.items, unit->name.count * sizeof(Item)); \
    copy->name.capacity = unit->name.count;
    UNIT_TABLES(X)
#undef X
    return copy;
}

static size_t padded(size_t size)
{
    return (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

static uint64_t checksum(const char *bytes, size_t size)
{
    return hash_bytes(bytes + sizeof(uint64_t), size - sizeof(uint64_t));
}

static void append_padded(Arena *arena, Buffer *bytes, const void *data, size_t size)
{
    static const char padding[ALIGNMENT] = {0};
    buffer_append(arena, bytes, data, size);
    buffer_append(arena, bytes, padding, padded(size) - size);
}

void unit_serialise(Arena *arena, const Unit *unit, Buffer *bytes)
{
    size_t start = bytes->count;
    Header header = {.flags = unit->flags};
#define X(Item, name) header.name = unit->name.count;
    UNIT_TABLES(X)
#undef X
    buffer_append(arena, bytes, &header, sizeof header);
#define X(Item, name) append_padded(arena, bytes, unit->name.items, unit->name.count * sizeof(Item));
    UNIT_TABLES(X)
#undef X
    header.checksum = checksum(bytes->items + start, bytes->count - start);
    memcpy(bytes->items + start, &header, sizeof header);
}

Unit *unit_deserialise(Arena *arena, char *bytes, size_t size)
{
    Header header;
    if (size < sizeof header)
        return NULL;
    memcpy(&header, bytes, sizeof header);
    if (header.checksum != checksum(bytes, size))
        return NULL;
    Unit *unit = arena_new(arena, Unit, .flags = (uint32_t)header.flags);
    size_t at = sizeof header;
#define X(Item, name)                                     \
    unit->name.items = (void *)(bytes + at);              \
    unit->name.count = unit->name.capacity = header.name; \
    at += padded(header.name * sizeof(Item));
    UNIT_TABLES(X)
#undef X
    return at == size ? unit : NULL;
}

const char *operator_spelling(Operator op)
{
    static const char *const spellings[] = {
#define X(name, spelling) spelling,
        OPERATORS(X)
#undef X
    };
    return spellings[op];
}
