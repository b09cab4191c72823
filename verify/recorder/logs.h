// The probe's logs, read and put in order.
#pragma once

#include "support/text.h"
#include "verify/probe/log.h"

typedef VEC(const Entry *) Entries;

// Something that the GPU did, with the call that queued it.
typedef struct {
    const Entry *call;
    uint64_t symbol; // a text
    CallKind kind;
    bool is_unfinished; // it has no times but the call's
    uint64_t begin;
    uint64_t end;
    uint64_t host_time; // in the call, without waiting for what other places queued
} Task;

// Each list is in the order of `begin`.
typedef struct {
    Entries readings;
    Entries calls;
    Entries overheads;
    VEC(Task) tasks;
} Process;

typedef struct {
    uint64_t digest;
    const char *text;
    bool is_stack;
    size_t site; // for a stack, once lines_find has run: its index among the recording's stacks
} Text;

typedef struct {
    VEC(Process) processes;
    VEC(Text) texts; // by digest
    uint64_t gpu_time;
    const char *problem; // why CUPTI did not start in one of the processes
    const char *loss;    // why some of the run is missing
} Logs;

Logs logs_read(Arena *arena, const char *folder);

// NULL if there is none.
Text *logs_text(const Logs *logs, uint64_t digest);

// The index of the first entry that is not before `key`, in the order that they are sorted by.
size_t entries_bound(const Entries *entries, const Entry *key, int (*compare)(const void *, const void *));

// The index of the first entry that begins at `time` or later.
size_t entries_from(const Entries *entries, uint64_t time);

static inline int compare_numbers(uint64_t a, uint64_t b)
{
    return (a > b) - (a < b);
}

static inline uint64_t larger(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

static inline uint64_t smaller(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

// a - b, or 0.
static inline uint64_t excess(uint64_t a, uint64_t b)
{
    return a > b ? a - b : 0;
}

// Sorts them. There is at least one.
uint64_t median_of(uint64_t *numbers, size_t count);
