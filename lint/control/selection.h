// Choosing rules by name. Sets hold indices in the registry, and one more index after those for
// the rule on unused suppressions, which no trace drives.
#pragma once

#include "rules/rule.h"

size_t selectable_count(void);
const Rule *selectable_at(size_t index);
size_t selectable_index(const char *name); // BITSET_END if there is none

// A rule's name, the words that begin several, a glob, or "all".
typedef struct {
    Bitset rules;       // all that it matches
    Bitset selected;    // without the opt-in rules that it does not name in full
    size_t specificity; // the higher wins where two selectors disagree
} Selector;

typedef VEC(Selector) Selectors;

// Appends the selectors of a list separated by commas or spaces. Returns an error message, or NULL.
const char *parse_selectors(Arena *arena, const char *list, Selectors *selectors);
const char *unknown_rule(Arena *arena, const char *name);

// Without the optional "cudalint-".
const char *rule_name_unprefixed(const char *name);

// What one source, a configuration file or the command line, says.
typedef struct {
    bool replaces; // it has a `select`, which sets aside all that was chosen before
    Selectors on;
    Selectors off;
} Selection;

Bitset default_rules(Arena *arena);
Bitset selection_apply(Arena *arena, const Selection *selection, Bitset before);
