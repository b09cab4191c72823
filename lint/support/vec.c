#include "support/vec.h"

#include <string.h>

void *vec_reserve(Arena *arena, void *items, size_t count, size_t needed, size_t *capacity, size_t item_size)
{
    if (items && needed <= *capacity)
        return items;
    *capacity = needed < 2 ? 4 : needed * 2;
    void *grown = arena_alloc(arena, *capacity * item_size);
    return items ? memcpy(grown, items, count * item_size) : grown;
}
