// Which expression of the source a fault is laid to.
#pragma once

#include "analysis/pitch/fault.h"

// Where the user would change `given`: past wrappers that only hand it on.
Site fault_site(const Fault *fault);

bool is_argument_of(Site call, Site argument);

// `x` of `&x`, or no site.
Site addressed(Site address);

// Whether the argument is written in the call itself, so that changing it affects nothing else.
bool is_in_call(const Fault *fault, Argument argument);

// How often the variable is named below the node, or only assigned or has its address taken.
size_t count_uses(const Node *node, VariableId variable, bool only_changes);
