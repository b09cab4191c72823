// Speaking of GPU work, and of how to wait for it.
#pragma once

#include "check/check.h"

// "kernel 'blur'", "the copy", "'cublasSgemm'".
const char *describe_work(const Check *check, const Work *work);

// Adds a note at the work, and one at the call that leads to it from where `beside` is.
void note_work(Check *check, Finding *finding, const Work *work, Place beside, const char *what_it_does);

// The narrowest call that waits for all of `works` and can be written at `place`, without its semicolon.
const char *waiting_call(const Check *check, Bitset works, Place place);

// Whether that call is known to do it. cudaDeviceSynchronize waits for the current device only.
bool waiting_call_suffices(const Check *check, Bitset works, const Timeline *at);
