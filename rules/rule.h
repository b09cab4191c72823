// A rule is one file, rules/FAMILY/NAME.c, that defines `const Rule FAMILY_NAME`. The build finds
// it by that name, so there is no list to add it to. The file holds the rule's decision, its wording
// and its explanation, and leaves the reasoning to lint/analysis.
#pragma once

#include "check/check.h"
#include "fix/fix.h"
#include "support/bitset.h"

// The build writes rule_list.h: a line RULE(FAMILY_NAME) for each rule's file.
#define RULE(name) extern const Rule name;
#include "rule_list.h"
#undef RULE

// registry.c: sorted by name.
size_t rule_count(void);
const Rule *rule_at(size_t index);
const Rule *rule_named(const char *name);

// apply.c. Shows the trace to the rules with those indices, and adds to the report what they find, the
// kernels that they saw, and the gaps that cost one of them something.
void rules_apply(Arena *arena, Sources *sources, Bitset rules, const Trace *trace, Report *report);
