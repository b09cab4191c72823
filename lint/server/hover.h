// What a finding's rule is about, and what the fault costs.
#pragma once

#include "server/protocol.h"

// Returns NULL when no finding among the entries (see documents.h) covers the point.
json_t *hover_at(json_t *entries, TextPoint point);
