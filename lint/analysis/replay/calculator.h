// Makes the Numbers and the sets of Threads of one block.
#pragma once

#include "analysis/replay/scalar.h"

typedef struct {
    Arena *arena;
    int thread_count;
    size_t work;
    const Threads *all;
    const Threads *none;
    Map sets;
    const Column **columns; // the latest one with each hash
    struct Remembered *results;
    size_t data_comparisons; // so far, of data that differ between threads
} Calculator;

Calculator calculator_new(Arena *arena, int thread_count);

// Counts the work of a step that is taken for each thread in turn.
void calculator_charge(Calculator *c, int threads);

const Threads *threads_from(Calculator *c, const uint32_t warps[MOST_WARPS]);
const Threads *threads_both(Calculator *c, const Threads *a, const Threads *b);
const Threads *threads_either(Calculator *c, const Threads *a, const Threads *b);
const Threads *threads_without(Calculator *c, const Threads *a, const Threads *b);

// Those for which the number is not 0.
const Threads *threads_where(Calculator *c, Numbers numbers);

// `items` has one number for each thread.
Numbers numbers_from(Calculator *c, const int64_t *items, unsigned doubt);
Numbers numbers_calculate(Calculator *c, int operation, Format format, Numbers a, Numbers b);
Numbers numbers_select(Calculator *c, const Threads *chosen, Numbers for_chosen, Numbers for_others);

static inline Numbers numbers_of(int64_t value)
{
    return (Numbers){.base = value};
}
