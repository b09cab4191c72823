// What a rule is, and how it reports. A rule is shown each event of the kinds that it asks for, once
// the whole trace is known. What it hands to `report` becomes a finding, which outlives the trace.
#pragma once

#include "analysis/trace.h"
#include "report/finding.h"
#include "source/tokens.h"

typedef struct Rule Rule;

#define ON(kind) (1U << (kind))

typedef struct {
    const Rule *rule;
    const Trace *trace;
    const Event *event; // the one that the rule is being shown
    Symbols *symbols;
    Arena *scratch; // freed with the trace
    Arena *arena;   // the findings'
    Sources *sources;
    Findings *findings;
    Tokens body_tokens; // of the function in which a fix was last placed
} Check;

struct Rule {
    const char *name;
    Severity severity; // of a finding, unless the rule lowers it
    Subject subject;
    bool is_opt_in;          // a prefix does not select it
    bool needs_no_walk;      // it reads witnesses, which code that did not parse costs only in part
    const char *yields_to;   // rules, separated by spaces, whose finding on the same event replaces its own
    const char *summary;     // one line, without a full stop
    const char *explanation; // Markdown paragraphs: the fault, the repair, and when the rule stays quiet
    unsigned events;         // ON(kind) for each kind
    TimerError timer_error;  // what a recorded run is to measure, for a rule on timers
    void (*check)(Check *check, const Event *event);
};

Finding *report(Check *check, Site site, const char *format, ...) PRINTF_LIKE(3, 4);
void add_note(Check *check, Finding *finding, Site site, const char *format, ...) PRINTF_LIKE(4, 5);
void set_help(Check *check, Finding *finding, const char *format, ...) PRINTF_LIKE(3, 4);

// For what works today, is negligible or needs extreme inputs: a warning that only --pedantic shows.
void make_pedantic(Finding *finding);

// For a timer's fault that code out of sight may prevent. It is reported only if a recorded run shows it.
void make_undecided(Finding *finding);

// None for code that is not the user's.
Location location_of(const Check *check, Site site);
Location location_of_function(const Check *check, Callee callee);

// The node as it is written, on one line; NULL if it is long or comes from a macro's body.
const char *source_text(const Check *check, Site site);
