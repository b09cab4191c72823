// The commands that describe rules.
#pragma once

#include "report/format.h"

RuleHelps help_for_all_rules(Arena *arena);

// These return the exit code.
int list_rules(void);
int explain_rules(Arena *arena, const Strings *names);
