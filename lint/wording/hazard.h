// The finding for a host access that collides with GPU work.
#pragma once

#include "analysis/host/hazards.h"
#include "wording/work.h"

// Reports "the host reads 'h' while the copy is still writing it", with notes, help and fix.
Finding *report_hazard(Check *check, const Event *event, Hazard hazard, const char *memory);
