// From all that the rules found to what the user asked to hear of.
#pragma once

#include "control/config.h"
#include "control/suppressions.h"

// Keeps the findings that are selected, not suppressed, of a wanted level and not replaced by another
// rule's, and the gaps that cost a selected rule something. Each of those, and each kernel, stands once.
void sift_report(Configs *configs, Suppressions *suppressions, Report *report);

// Gives the finding its configured severity, and takes away a fix that would edit an excluded file.
void configure_finding(Configs *configs, Finding *finding);
