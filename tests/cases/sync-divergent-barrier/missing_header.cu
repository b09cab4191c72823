// partly analysed
#include "not_here.h"

__global__ void constant_from_the_header(float *v)
{
    if (threadIdx.x < COLUMNS)
        __syncthreads();
    for (int i = threadIdx.x; i < ROWS * COLUMNS; i += blockDim.x)
        __syncthreads();
}

__global__ void bound_from_the_caller(real *v, int n)
{
    if (blockIdx.x * blockDim.x + threadIdx.x < n)
        __syncthreads(); // pedantic: sync-divergent-barrier
}

void launch(float *v) { constant_from_the_header<<<1, dim3(COLUMNS, ROWS)>>>(v); }
