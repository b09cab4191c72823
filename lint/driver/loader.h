// From the named paths to the units to check, each with its neighbours. Loading goes on in rounds,
// and all files that one round asks for are parsed in parallel.
#pragma once

#include "driver/discover.h"
#include "driver/neighbours/neighbours.h"
#include "driver/parsing.h"

// A file to lint, and the units that hold its code.
typedef struct {
    ProjectFile *file;
    Input *own;   // NULL if it is only parsed as a part of others
    Inputs hosts; // others that include it
    ProjectFiles hosts_left_out;
} LintedFile;

struct Loader {
    Arena *arena;
    const Settings *settings;
    Report *report;
    Frontend frontend;
    Project project;
    Builds builds;
    Parsing parsing;
    Discovery discovery;
    Map api_index;

    Inputs queue;
    Map by_path; // of all inputs
    VEC(LintedFile) targets;
    Neighbourhoods neighbourhoods;
    Map reported; // the paths whose findings count
};

// load.c

// Sets the report's files, and adds a notice for each that was not parsed in full. Returns an error
// message when nothing can be loaded at all, else NULL.
const char *load_neighbourhoods(Loader *loader, Sources *sources, const Cache *cache);

// Adds the units of the files to lint, without their neighbours, to `program`.
const char *load_program(const Settings *settings, Sources *sources, Program *program, Report *report);

Input *loader_input(const Loader *loader, const char *path);
Input *loader_input_of(const Loader *loader, const Unit *unit);

// Has the file parsed in the next round, unless it was already.
Input *loader_queue(Loader *loader, ProjectFile *file, const char *purpose);

// coverage.c

// Says what is reported, and tells the report of what was not parsed or not read.
void report_coverage(Loader *loader);
Location location_of_span(Sources *sources, const Unit *unit, Span span);

// describe.c

void describe_inputs(const Loader *loader, const Inputs *inputs);
void describe_analysis(const Loader *loader, const Neighbourhood *neighbourhood, double seconds);
