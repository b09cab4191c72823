// From addresses to source lines, with binutils' addr2line and nm.
#pragma once

#include "verify/jobs.h"
#include "verify/recorder/logs.h"
#include "verify/recorder/sources.h"

typedef struct {
    uint64_t offset;
    uint64_t symbol; // the text that names the kernel, if this is the host's function for one
    Frames frames;   // several where calls were inlined
} Address;

// A program or a shared library.
typedef struct {
    const char *path;
    VEC(Address) calls; // by offset
    VEC(Address) kernels;
} Module;

typedef struct {
    Runner *runner;
    Logs *logs;
    SourceTable sources;
    VEC(Module) modules;
    const char *problem; // with one of the tools
} Lines;

// Returns NULL, or which tool is missing.
const char *lines_check_tools(Runner *runner);

// Adds the sources and the stacks to the recording, and gives each stack's text its site. Stacks with the
// same lines share one, and those with none have site 0.
Lines lines_find(Runner *runner, Logs *logs, Recording *recording);

size_t site_of(const Logs *logs, const Entry *entry);

// Where the kernel that a task ran is defined.
Frame definition_of(const Lines *lines, const Task *task);
