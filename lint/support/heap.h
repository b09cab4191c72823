// Tuning of the C library's heap, which libclang allocates from too.
#pragma once

// Readies the heap for a process that is about to allocate megabytes: taking them from the system a
// page at a time costs a fifth of a small file's parse.
void heap_expect_growth(void);
