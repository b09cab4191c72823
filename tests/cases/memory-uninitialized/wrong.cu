// Kernels that read fresh device memory.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

__global__ void add(float *sum, const float *v)
{
    sum[threadIdx.x] += v[threadIdx.x];
}

__global__ void count(int *bins, const int *keys)
{
    atomicAdd(&bins[keys[threadIdx.x]], 1);
}

void accumulators(const float *v, const int *keys)
{
    float *sum;
    int *bins;
    cudaMalloc(&sum, 128); // expect: memory-uninitialized "error: nothing writes 'sum' before kernel 'add' accumulates into it"
    cudaMalloc(&bins, 128); // expect: memory-uninitialized "accumulates into it"
    add<<<1, 32>>>(sum, v);
    count<<<1, 32>>>(bins, keys);
    cudaMemset(sum, 0, 128);
}

void forgotten_upload(float *sum)
{
    float *v;
    cudaMalloc(&v, 128); // expect: memory-uninitialized "nothing writes 'v' before kernel 'add' reads it"
    add<<<1, 32>>>(sum, v);
}

int main()
{
    float *sum, *v;
    cudaMalloc(&sum, 128); // pedantic: memory-uninitialized
    cudaMalloc(&v, 128); // pedantic: memory-uninitialized
    add<<<1, 32>>>(sum, v);
}
