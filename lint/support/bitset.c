#include "support/bitset.h"

enum {
    WORD_BITS = 64,
};

static uint64_t word_at(Bitset set, size_t index)
{
    return index < set.count ? set.words[index] : 0;
}

static uint64_t *copy_words(Arena *arena, Bitset set, size_t count)
{
    uint64_t *words = arena_array(arena, uint64_t, count);
    for (size_t i = 0; i < count; i++)
        words[i] = word_at(set, i);
    return words;
}

bool bitset_has(Bitset set, size_t member)
{
    return (word_at(set, member / WORD_BITS) >> (member % WORD_BITS)) & 1;
}

bool bitset_is_within(Bitset part, Bitset whole)
{
    for (size_t i = 0; i < part.count; i++)
        if (part.words[i] & ~word_at(whole, i))
            return false;
    return true;
}

Bitset bitset_with(Arena *arena, Bitset set, size_t member)
{
    size_t index = member / WORD_BITS;
    size_t count = index < set.count ? set.count : index + 1;
    uint64_t *words = copy_words(arena, set, count);
    words[index] |= UINT64_C(1) << (member % WORD_BITS);
    return (Bitset){words, count};
}

Bitset bitset_union(Arena *arena, Bitset a, Bitset b)
{
    if (a.words == b.words || !b.count)
        return a;
    size_t count = a.count > b.count ? a.count : b.count;
    uint64_t *words = copy_words(arena, a, count);
    for (size_t i = 0; i < b.count; i++)
        words[i] |= b.words[i];
    return (Bitset){words, count};
}

Bitset bitset_minus(Arena *arena, Bitset a, Bitset b)
{
    if (a.words == b.words)
        return (Bitset){0};
    uint64_t *words = copy_words(arena, a, a.count);
    for (size_t i = 0; i < a.count; i++)
        words[i] &= ~word_at(b, i);
    return (Bitset){words, a.count};
}

size_t bitset_below(Bitset set, size_t limit)
{
    if (limit > set.count * WORD_BITS)
        limit = set.count * WORD_BITS;
    while (limit) {
        size_t top = limit - 1;
        uint64_t word = set.words[top / WORD_BITS] << (WORD_BITS - 1 - top % WORD_BITS);
        if (word)
            return top - (size_t)__builtin_clzll(word);
        limit = top - top % WORD_BITS;
    }
    return BITSET_END;
}
