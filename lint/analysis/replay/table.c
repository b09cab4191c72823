#include "analysis/replay/table.h"

enum {
    FIRST_CAPACITY = 32,
};

static void grow(Arena *arena, Table *table)
{
    Table old = *table;
    table->capacity = old.capacity ? 4 * old.capacity : FIRST_CAPACITY;
    table->entries = arena_array(arena, TableEntry, table->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].key)
            *table_entry(table, old.entries[i].key) = old.entries[i];
}

void **table_slot(Arena *arena, Table *table, uint64_t key)
{
    if (2 * table->count >= table->capacity)
        grow(arena, table);
    TableEntry *entry = table_entry(table, key);
    table->count += !entry->key;
    entry->key = key;
    return &entry->value;
}
