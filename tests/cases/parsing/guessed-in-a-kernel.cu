// partly analysed
// ROW and SYNC come from a header that is missing, and may well be an index and a barrier.
#include "missing_macros.h"

__global__ void row_sums(float *sums, const float *matrix, int n)
{
    for (int i = 0; i < n; i++)
        sums[ROW] += matrix[ROW * n + i];
}

__global__ void scan(unsigned *values)
{
    __shared__ unsigned partial[256];
    unsigned t = threadIdx.x, sum = values[t];
    partial[t] = sum;
    for (int gap = 1; gap < 256; gap *= 2) { // gap: did not parse
        SYNC
        if (gap <= t) { sum += partial[t - gap]; }
        SYNC
        if (gap <= t) { partial[t] = sum; }
    }
    values[t] = sum;
}

void run(float *sums, float *matrix, unsigned *values)
{
    row_sums<<<16, 256>>>(sums, matrix, 4096);
    scan<<<1, 256>>>(values);
}
