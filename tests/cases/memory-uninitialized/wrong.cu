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

void accumulators(const float *v, const int *keys, int *host)
{
    float *sum;
    int *bins;
    cudaMalloc(&sum, 128); // expect: memory-uninitialized "error: nothing writes 'sum' before kernel 'add' accumulates into it"
    cudaMalloc(&bins, 128); // expect: memory-uninitialized "accumulates into it"
    add<<<1, 32>>>(sum, v);
    count<<<1, 32>>>(bins, keys);
    cudaMemcpy(host, sum, 128, cudaMemcpyDeviceToHost);
    cudaMemcpy(host, bins, 128, cudaMemcpyDeviceToHost);
}

void forgotten_upload(float *sum)
{
    float *v;
    cudaMalloc(&v, 128); // expect: memory-uninitialized "nothing writes 'v' before kernel 'add' reads it"
    add<<<1, 32>>>(sum, v);
}

__global__ void count_positive(int *total, const float *v)
{
    if (v[threadIdx.x] > 0)
        atomicAdd(total, 1);
}

int managed_counter(const float *v)
{
    int *total;
    cudaMallocManaged(&total, sizeof(int)); // expect: memory-uninitialized "error: "
    count_positive<<<1, 32>>>(total, v);
    cudaDeviceSynchronize();
    return *total;
}

__global__ void find_negative(int *found, const float *v)
{
    if (v[threadIdx.x] < 0)
        *found = 1;
}

void flag(int *host, const float *v)
{
    int *found;
    cudaMalloc(&found, sizeof(int)); // expect: memory-uninitialized "nothing clears the flag 'found'"
    find_negative<<<1, 32>>>(found, v);
    cudaMemcpy(host, found, sizeof(int), cudaMemcpyDeviceToHost);
}

void wrong_buffer_downloaded(float *host, float *sum, const float *v)
{
    float *result;
    cudaMalloc(&result, 128);
    add<<<1, 32>>>(sum, v);
    cudaMemcpy(host, result, 128, cudaMemcpyDeviceToHost); // expect: memory-uninitialized "downloads 'result', which nothing has written"
}

void warm_up(float *host, const float *v)
{
    float *sum;
    cudaMalloc(&sum, 128); // pedantic: memory-uninitialized
    add<<<1, 32>>>(sum, v);
    cudaMemset(sum, 0, 128);
    add<<<1, 32>>>(sum, v);
    cudaMemcpy(host, sum, 128, cudaMemcpyDeviceToHost);
}

void benchmark(const float *v, float *host)
{
    float *sum;
    cudaMalloc(&sum, 128); // pedantic: memory-uninitialized
    add<<<1, 32>>>(sum, v);
    cudaMemcpy(host, v, 128, cudaMemcpyDeviceToHost);
    cudaFree(sum);
}

int main()
{
    float *sum, *v;
    cudaMalloc(&sum, 128); // pedantic: memory-uninitialized
    cudaMalloc(&v, 128); // pedantic: memory-uninitialized
    add<<<1, 32>>>(sum, v);
}
