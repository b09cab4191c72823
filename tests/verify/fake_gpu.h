// What a test's program calls in place of CUDA. The make-believe GPU runs one thing at a time, each for just
// as long as it is told to.
#pragma once

// Loads the library that CUDA_INJECTION64_PATH names, as the driver does, and creates a context.
void gpu_start(double milliseconds);

void gpu_launch(const char *symbol, double milliseconds);
void gpu_copy(double milliseconds); // returns once it is done
void gpu_wait(void);

// CUPTI takes this long, and owns up to it.
void gpu_overhead(double milliseconds);

void gpu_record(const void *event);
void gpu_elapsed(const void *start, const void *stop, float milliseconds);
