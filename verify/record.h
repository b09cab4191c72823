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

const Result *record_find(const Record *record, const char *name);
size_t record_count(const Record *record, Verdict verdict);
