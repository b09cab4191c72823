// Speaking of the threads of a witness.
#pragma once

#include "analysis/witness/witness.h"
#include "check/check.h"

// Declares `witness` as each one of that kind, for the EVENT_KERNEL that the rule is being shown.
#define each_witness(witness, check, wanted)                         \
    vec_each (witness, witnesses_of((check)->trace, (check)->event)) \
        if ((witness)->kind == (wanted) && !is_told(check, witness))

// Whether another launch or instance has drawn the rule's finding in that statement, at that level.
bool is_told(const Check *check, const Witness *witness);

// "thread 5", or "thread (5, 2) of block 3" where the block matters.
const char *thread_text(const Check *check, const Witness *witness, Party party);

// "with n = 1000, " for a fault that needs the sizes which were chosen, or else "".
const char *setting_text(const Check *check, const Witness *witness);

// `'tile'`, or `otherwise`.
const char *array_text(const Check *check, const Witness *witness, const char *otherwise);

// "reads", "writes" or "updates".
const char *verb_of(Party party);

// Reports at the second party, as the function that also holds the first shows it, with the witness's level.
Finding *report_witness(Check *check, const Witness *witness, const char *format, ...) PRINTF_LIKE(3, 4);

// "race on shared 'tile': thread 1 reads an element that thread 40 may still be writing", with its notes.
Finding *report_race(Check *check, const Witness *race, const char *memory);

// The test of the branch or loop at which the first party turned away.
Site parting_site(const Check *check, const Witness *witness);
