// Repairs. A rule says what should stand where; this folder finds the place in the written text, lays
// the edit out like the code around it, and chooses the fixes that can be made together.
#pragma once

#include "check/check.h"

// Call these only where the repair is certain. They return false, and leave the finding with no fix,
// where the source cannot be edited safely.
bool fix_by_replacing(Check *check, Finding *finding, Site site, const char *text);
bool fix_by_inserting_before(Check *check, Finding *finding, Place place, const char *statement);

// Adds text within a call or a launch: before its first `(`, its last `)`, or the `>` that begins its `>>>`.
bool fix_by_extending(Check *check, Finding *finding, Site call, const char *mark, const char *text);

// Takes back the edits made so far, and allows no more. Returns false.
bool fix_refuse(Finding *finding);
