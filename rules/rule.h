// A rule is one file, rules/FAMILY/NAME.c, that defines `const Rule FAMILY_NAME`. The build finds
// it by that name, so there is no list to add it to. It is shown each event of the kinds that it
// asks for, once the whole trace is known, and hands what it finds to `report`.
#pragma once

#include "analysis/trace.h"
#include "report/finding.h"

typedef struct Rule Rule;

#define ON(kind) (1U << (kind))

typedef struct {
    const Rule *rule;
    const Trace *trace;
    Symbols *symbols;
    Arena *scratch; // freed with the trace
    Arena *arena;   // the findings'
    Sources *sources;
    Findings *findings;
} Check;

struct Rule {
    const char *name;
    Severity severity;
    bool is_opt_in;          // a prefix does not select it
    const char *summary;     // one line, without a full stop
    const char *explanation; // Markdown paragraphs: the fault, the repair, and when the rule stays quiet
    unsigned events;         // ON(kind) for each kind
    void (*check)(Check *check, const Event *event);
};

// The build writes rule_list.h: a line RULE(FAMILY_NAME) for each rule's file.
#define RULE(name) extern const Rule name;
#include "rule_list.h"
#undef RULE

// registry.c: sorted by name.
size_t rule_count(void);
const Rule *rule_at(size_t index);
const Rule *rule_named(const char *name);

// reporting.c
Finding *report(Check *check, Site site, const char *format, ...) PRINTF_LIKE(3, 4);
void add_note(Check *check, Finding *finding, Site site, const char *format, ...) PRINTF_LIKE(4, 5);
void set_help(Check *check, Finding *finding, const char *format, ...) PRINTF_LIKE(3, 4);
Location location_of(const Check *check, Site site);

// The node as it is written, on one line; NULL if it is long or comes from a macro's body.
const char *source_text(const Check *check, Site site);

// fixes.c. Call these only where the repair is certain. They return false, and leave the finding
// with no fix, where the source cannot be edited safely.
bool fix_by_replacing(Check *check, Finding *finding, Site site, const char *text);
bool fix_by_inserting_before(Check *check, Finding *finding, Place place, const char *statement);
