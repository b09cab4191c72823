// The state that the steps of loading share. The named files decide what is reported, not what is
// known: loading goes on in rounds until it has each file that includes a target, each that calls
// into those, and each that defines what any of them uses. What it has then does not depend on
// which other files were named, so neither do a file's findings.
#pragma once

#include "driver/discover.h"
#include "driver/load.h"

typedef struct {
    Arena *arena;
    const Settings *settings;
    Report *report;
    Project project;
    Builds builds;
    Discovery discovery;
    Map is_target;

    Inputs inputs; // those that were parsed, in the order of their paths
    Inputs queue;
    Map by_path;
    Map hosts; // a target's path -> the other inputs whose units include it
    size_t helper_count;

    Map exporters; // Name -> the files that may define it
    size_t exporters_known;
} Loader;

// load.c

Input *loader_input(const Loader *loader, const char *path);
Input *loader_input_of(const Loader *loader, const Unit *unit);
const Inputs *loader_hosts(const Loader *loader, const ProjectFile *file);

// Has the file parsed in the next round, unless it was already.
void loader_queue(Loader *loader, ProjectFile *file, const char *purpose);

// links.c

void find_imports(Arena *arena, Input *input);

// Resolves every import anew, and from that finds which inputs matter.
void link_inputs(Loader *loader);

// The inputs that matter, divided so that none uses one of another group.
Groups group_inputs(Loader *loader);

// neighbours.c

void queue_includers(Loader *loader, ProjectFile *target);
void queue_definers(Loader *loader);
void queue_callers(Loader *loader);

// Whether what `from` declares in the file `declarer` may be defined in `to`.
bool may_link(Loader *loader, const ProjectFile *from, const char *declarer, ProjectFile *to);

// coverage.c

// Says what is reported, and tells the report of each target that was not analysed in full.
void report_coverage(Loader *loader, Loaded *loaded);
Location location_of_span(Sources *sources, const Unit *unit, Span span);

// describe.c

void describe_inputs(const Loader *loader, const Inputs *inputs);
