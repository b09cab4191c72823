// Loops that have something of the thread's in them, and still are the same for all.
#include <curand_kernel.h>

__global__ void noise(float *v, int n)
{
    curandState state;
    curand_init(1, threadIdx.x, 0, &state);
    for (int i = 0; i < n; i++) // expect: kernel-serial-loop "the elements that this loop stores to"
        v[i] = curand_uniform(&state);
}

__global__ void in_step(float *v, int n)
{
    int unused = threadIdx.x;
    for (int i = 0; i < n; i++) { // expect: kernel-serial-loop "this loop does not depend"
        v[i] *= 2;
        __syncthreads();
    }
}

__global__ void lanes_agree(const float *m, float *sums, int rows)
{
    for (int y = 0; y < rows; y++) {
        float sum = m[y * 32 + threadIdx.x];
        for (int gap = 16; gap; gap /= 2)
            sum += __shfl_xor_sync(~0u, sum, gap);
        sums[y] = sum;
    }
}

__global__ void all_contribute(const float *weights, float *v, int n)
{
    for (int i = 0; i < n; i++)
        atomicAdd(&v[i], weights[threadIdx.x]);
}

__global__ void flags_matches(const int *keys, const int *v, bool *found, int n)
{
    for (int i = 0; i < n; i++)
        if (v[i] == keys[threadIdx.x])
            found[i] = true;
}

__global__ void simulates_paths(const float *weights, float *prices)
{
    float price = 1;
    for (int year = 0; year < 40; year++)
        for (int i = year + 1; i < 80; i++)
            price += price * weights[i - year];
    prices[blockIdx.x * blockDim.x + threadIdx.x] = price;
}

void launch(float *v, float *w, int *k, bool *found, int n)
{
    noise<<<8, 128>>>(v, n);
    in_step<<<1, 128>>>(v, n);
    lanes_agree<<<1, 32>>>(v, w, n);
    all_contribute<<<1, 128>>>(w, v, n);
    float *table;
    cudaMalloc(&table, 80 * sizeof(float));
    simulates_paths<<<64, 128>>>(table, v);
    flags_matches<<<1, 128>>>(k, k, found, n);
}
