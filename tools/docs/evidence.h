// All that the generated docs are written from: the rules, their fixtures and the recorded runs.
#pragma once

#include "rules/rule.h"
#include "verify/record.h"

typedef struct {
    const Rule *rule;
    const Result *result; // NULL until a run is recorded
    const Result *fixed;  // of bad.cu after `cudalint --fix`; NULL if that was not measured
    const char *workload; // the sentence that opens good.cu
    const char *example;  // the difference between the two programs
    const char *note;     // note.md, which says why a fault does not show; NULL without one
} Topic;

typedef struct {
    Record pairs;
    Record control;
    Record fixed;
    VEC(Topic) topics; // in the order of the docs: by family, then by name
} Evidence;

// Returns what is missing or at odds. A rule with such a problem is left out.
Strings evidence_gather(Arena *arena, const char *project, Evidence *evidence);

// example.c: the changed lines with a little context, each marked with ' ', '-' or '+'.
const char *example_between(Arena *arena, const char *before, const char *after);

// wording.c. The first two take a result of NULL too.
const char *impact_sentence(Arena *arena, const Record *record, const Result *result);
const char *impact_headline(Arena *arena, const Result *result); // a few words: "278 times slower"
const char *machine_words(Arena *arena, const Record *record);
