#include "support/map.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

typedef struct MapEntry {
    uint64_t hash;
    size_t size;
    MapValue value;
    char key[];
} MapEntry;

uint64_t hash_bytes(const void *data, size_t size)
{
    return XXH3_64bits(data, size);
}

static MapEntry **probe(const Map *map, uint64_t hash, const void *key, size_t size)
{
    for (size_t at = hash;; at++) {
        MapEntry **slot = &map->slots[at & (map->capacity - 1)];
        if (!*slot || ((*slot)->hash == hash && (*slot)->size == size && !memcmp((*slot)->key, key, size)))
            return slot;
    }
}

static void grow(Arena *arena, Map *map)
{
    Map grown = {.count = map->count, .capacity = map->capacity ? map->capacity * 4 : 16};
    grown.slots = arena_array(arena, MapEntry *, grown.capacity);
    for (size_t i = 0; i < map->capacity; i++) {
        MapEntry *entry = map->slots[i];
        if (entry)
            *probe(&grown, entry->hash, entry->key, entry->size) = entry;
    }
    *map = grown;
}

MapValue map_get(const Map *map, const void *key, size_t size)
{
    const MapEntry *entry = map->count ? *probe(map, hash_bytes(key, size), key, size) : NULL;
    return entry ? entry->value : (MapValue){0};
}

MapValue map_get_text(const Map *map, const char *key)
{
    return map_get(map, key, strlen(key));
}

MapValue *map_slot(Arena *arena, Map *map, const void *key, size_t size)
{
    if (map->count * 2 >= map->capacity)
        grow(arena, map);
    uint64_t hash = hash_bytes(key, size);
    MapEntry **slot = probe(map, hash, key, size);
    if (!*slot) {
        *slot = arena_alloc(arena, sizeof(MapEntry) + size);
        (*slot)->hash = hash;
        (*slot)->size = size;
        memcpy((*slot)->key, key, size);
        map->count++;
    }
    return &(*slot)->value;
}

MapValue *map_slot_text(Arena *arena, Map *map, const char *key)
{
    return map_slot(arena, map, key, strlen(key));
}

bool map_add(Arena *arena, Map *map, const void *key, size_t size)
{
    MapValue *value = map_slot(arena, map, key, size);
    bool added = !value->number;
    value->number = 1;
    return added;
}

bool map_add_text(Arena *arena, Map *map, const char *key)
{
    return map_add(arena, map, key, strlen(key));
}
