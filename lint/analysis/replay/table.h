// A hash table from one nonzero word to a pointer. A replay looks up a variable or an address at nearly
// every step, which a Map's byte strings make too slow. A zeroed table is empty.
#pragma once

#include "support/arena.h"

#include <stdint.h>

typedef struct {
    uint64_t key;
    void *value;
} TableEntry;

typedef struct {
    TableEntry *entries;
    size_t count;
    size_t capacity; // a power of two
} Table;

static inline uint64_t scramble(uint64_t seed, uint64_t word)
{
    word = (word + seed * UINT64_C(0xD6E8FEB86659FD93)) * UINT64_C(0x9E3779B97F4A7C15);
    word = (word ^ word >> 32) * UINT64_C(0xD6E8FEB86659FD93);
    return word ^ word >> 32;
}

// The key's entry, or the blank one where it would go. The table must have entries.
static inline TableEntry *table_entry(const Table *table, uint64_t key)
{
    size_t at = (key * UINT64_C(0x9E3779B97F4A7C15)) >> 36;
    for (;; at++) {
        TableEntry *entry = &table->entries[at & (table->capacity - 1)];
        if (entry->key == key || !entry->key)
            return entry;
    }
}

static inline void *table_get(const Table *table, uint64_t key)
{
    return table->count ? table_entry(table, key)->value : NULL;
}

// The pointer is valid until the next key is added.
void **table_slot(Arena *arena, Table *table, uint64_t key);
