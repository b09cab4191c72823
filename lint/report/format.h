// Writing a report. Each format has a file of its own.
#pragma once

#include "report/finding.h"

#include <jansson.h>
#include <stdio.h>

typedef struct {
    const char *name;
    Severity severity;
    const char *summary;
    const char *text;
    const char *markdown;
    bool is_opt_in;
} RuleHelp;

typedef VEC(RuleHelp) RuleHelps;

typedef struct {
    Arena *arena;
    FILE *out;
    const char *directory; // paths below it are shown relative to it
    const char *root;      // the repository's, which takes that role in the formats of code hosts
    bool colour;
    RuleHelps rules;
} Printer;

typedef void Format(const Printer *printer, const Report *report);

// These two print only the findings.
Format print_full, print_concise;
Format print_gaps, print_each_notice, print_notices_by_cause;
Format print_json, print_sarif, print_github, print_gitlab;

// format.c: what the formats share.

// "partly analysed: CAUSE (line 3); try FLAG"
const char *notice_message(const Printer *printer, const Notice *notice);
const char *notice_name(NoticeKind kind);

// "in 'reduce', REASON; not checked: sync, memory-size"
const char *gap_cause(Arena *arena, const RuleHelps *rules, const Unchecked *gap);

json_t *json_of_lost_rules(const Unchecked *gap);

// For the formats that have one way to tell of both.
Notices notices_and_gaps(const Printer *printer, const Report *report);

// The cause's place if it is in the notice's own file, else the file's start.
Position notice_position(const Notice *notice);

// The message with a line for each note and for the help.
const char *finding_in_full(const Printer *printer, const Finding *finding);

// With a column that counts UTF-16 code units, as code hosts do.
Position position_in_utf16(const Source *source, uint32_t offset);

// Takes over the value.
void print_document(const Printer *printer, json_t *document);

// format_measured.c

// The dearest findings of a recorded run.
Format print_ranking;

// The message, and after the separator what the run showed, if anything.
const char *measured_message(Arena *arena, const Finding *finding, const char *separator);

// NULL if there is nothing to tell.
json_t *json_of_measured(const Measured *measured);
