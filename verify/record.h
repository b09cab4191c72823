// The results file of a run. docs/verify.md describes its format.
#pragma once

#include "verify/result.h"

typedef struct {
    const char *gpu;
    const char *driver;
    const char *toolkit;
    const char *date;
    const char *mode; // "pairs", or "control" for each good.cu against itself
    double seconds;
    VEC(Result) results;
} Record;

const char *record_text(Arena *arena, const Record *record);

// Returns NULL, or what is wrong with the file and where.
const char *record_read(Arena *arena, const char *path, Record *record);

// Why the results of `later` cannot stand beside those of `earlier`; NULL if they can.
const char *record_conflict(Arena *arena, const Record *earlier, const Record *later);

// The results of `later`, and those of `earlier` that it did not measure again, by name.
Record record_merge(Arena *arena, const Record *earlier, const Record *later);

const Result *record_find(const Record *record, const char *name);
size_t record_count(const Record *record, Verdict verdict);
