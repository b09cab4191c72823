// A hash map from byte strings to one word, in an arena. A zeroed map is empty.
#pragma once

#include "support/arena.h"

#include <stdbool.h>
#include <stdint.h>

typedef union {
    void *pointer;
    const void *constant;
    size_t number;
} MapValue;

typedef struct {
    struct MapEntry **slots;
    size_t count;
    size_t capacity;
} Map;

uint64_t hash_bytes(const void *data, size_t size);

// Returns the key's value, or a zeroed one when the key is absent.
MapValue map_get(const Map *map, const void *key, size_t size);
MapValue map_get_text(const Map *map, const char *key);

// Returns the key's value for writing, adding a zeroed one when the key is absent. The key is
// copied, and the pointer stays valid while the map grows.
MapValue *map_slot(Arena *arena, Map *map, const void *key, size_t size);
MapValue *map_slot_text(Arena *arena, Map *map, const char *key);

// Treats the map as a set. Returns whether the key was new.
bool map_add(Arena *arena, Map *map, const void *key, size_t size);
bool map_add_text(Arena *arena, Map *map, const char *key);
