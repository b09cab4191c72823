// What a recorded run could tell of a finding. It follows from the event that the finding is about, so a rule
// says nothing of it, except which error of a timer it reports.
#pragma once

#include "check/check.h"

Measurable measurable_of(const Check *check);
