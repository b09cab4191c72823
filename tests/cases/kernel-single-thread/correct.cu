#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstdio>
#include <cstring>

__global__ void sum(const float *v, int n, float *total)
{
    for (int i = 0; i < n; i++)
        *total += v[i];
}

void known_to_be_small(float *v, int n)
{
    sum<<<1, 1>>>(v, 1023, v);
    sum<<<1, 1>>>(v, std::min((n + 255) / 256, 128), v);
    sum<<<1, 1>>>(v, n < 64 ? n : 64, v);
    sum<<<1, 1>>>(v, n % 256, v);
    sum<<<1, 1>>>(v, n > 5000 ? 8 : 4, v);
    sum<<<1, 1>>>(v, (int)log2(n), v);
    const char *word = "short";
    sum<<<1, 1>>>(v, strlen(word), v);
    sum<<<1, 1>>>(v, sqrt(5000), v);
    int levels = 0;
    for (int left = n; left > 1; left /= 2)
        levels++;
    sum<<<1, 1>>>(v, levels, v);
    if (n <= 32)
        sum<<<1, 1>>>(v, n, v);
    for (int count = 2; count <= 512; count *= 2)
        sum<<<1, 1>>>(v, count, v);
}

void asserted_to_be_small(float *v, int n)
{
    assert(n < 100);
    sum<<<1, 1>>>(v, n, v);
}

void buffer_is_small(int n)
{
    float *v;
    cudaMalloc(&v, 16 * sizeof(float));
    sum<<<1, 1>>>(v, n, v);
}

void one_value_for_each_multiprocessor(float *v)
{
    cudaDeviceProp device;
    cudaGetDeviceProperties(&device, 0);
    sum<<<1, 1>>>(v, device.multiProcessorCount, v);
    int count;
    cudaDeviceGetAttribute(&count, cudaDevAttrMultiProcessorCount, 0);
    sum<<<1, 1>>>(v, 8 * count, v);
    int blocks;
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, sum, 256, 0);
    sum<<<1, 1>>>(v, blocks * count, v);
}

__global__ void spin(volatile int *flags, int n, int *done)
{
    for (int i = 0; i < n; i++)
        while (!flags[i]) {
        }
    *done = 1;
}

__global__ void delay(long *out, long count)
{
    long total = 0;
    for (long i = 0; i < count; i++)
        total += i % 3;
    *out = total;
}

__global__ void chase(const int *next, int hops, int *end)
{
    int at = 0;
    for (int i = 0; i < hops; i++)
        at = next[at];
    *end = at;
}

__global__ void show(const int *v, int n)
{
    for (int i = 0; i < n; i++)
        printf("%d\n", v[i]);
}

__global__ void integrate(float *state, int steps)
{
    for (int t = 0; t < steps; t++)
        for (int k = 0; k < 3; k++)
            state[k] += 0.1f * state[(k + t) % 3];
}

__global__ void bisect(const int *v, int n, int key, int *at)
{
    int low = 0, high = n;
    while (low < high) {
        int middle = (low + high) / 2;
        if (v[middle] < key)
            low = middle + 1;
        else
            high = middle;
    }
    *at = low;
}

__global__ void small_triangle(float *m)
{
    for (int i = 0; i < 6; i++)
        for (int j = 0; j < i; j++)
            m[i * 6 + j] = m[j * 6 + i];
}

__global__ void levels(int *tree, int n)
{
    for (int i = 1; i < n; i *= 2)
        tree[i] = 0;
}

__global__ void limits_itself(int *v, int n)
{
    if (n > 16)
        return;
    for (int i = 0; i < n; i++)
        v[i] = 0;
}

void not_over_data(int *v, long *out, float *f, int n)
{
    spin<<<1, 1>>>(v, n, v);
    delay<<<1, 1>>>(out, n);
    chase<<<1, 1>>>(v, n, v);
    show<<<1, 1>>>(v, n);
    integrate<<<1, 1>>>(f, n);
    bisect<<<1, 1>>>(v, n, 3, v);
    small_triangle<<<1, 1>>>(f);
    levels<<<1, 1>>>(v, n);
    limits_itself<<<1, 1>>>(v, n);
}

__global__ void remainders(float *v, int n)
{
    int index = blockIdx.x * blockDim.x + threadIdx.x;
    if (index < n / 4)
        ((float4 *)v)[index] = make_float4(0, 0, 0, 0);
    if (index != 0)
        return;
    for (int i = n / 4 * 4; i < n; i++)
        v[i] = 0;
    for (int i = n & ~3; i < n; i++)
        v[i] = 0;
    for (int i = n - n % blockDim.x; i < n; i++)
        v[i] = 0;
}

__global__ void one_for_each_block(const float *m, int columns, float *sums)
{
    if (threadIdx.x == 0)
        for (int c = 0; c < columns; c++)
            sums[blockIdx.x] += m[blockIdx.x * columns + c];
}

__global__ void one_for_each_warp(const float *m, int columns, float *sums)
{
    if (threadIdx.x % 32 == 0)
        for (int c = 0; c < columns; c++)
            sums[threadIdx.x / 32] += m[threadIdx.x / 32 * columns + c];
}

__global__ void diagonal(float *m, int n)
{
    if (threadIdx.x == threadIdx.y)
        for (int c = 0; c < n; c++)
            m[threadIdx.x * n + c] = 0;
}

__global__ void thread_for_each_row(const float *m, int rows, int columns, float *sums)
{
    int r = blockIdx.x * blockDim.x + threadIdx.x;
    if (r < rows)
        for (int c = 0; c < columns; c++)
            sums[r] += m[r * columns + c];
}

__global__ void finish_block(float *out)
{
    extern __shared__ float parts[];
    parts[threadIdx.x] = out[threadIdx.x];
    __syncthreads();
    if (threadIdx.x == 0)
        for (int i = 1; i < blockDim.x; i++)
            *out += parts[i];
}

__global__ void one_records_for_all(float *history, int steps)
{
    float mine = threadIdx.x;
    for (int t = 0; t < steps; t++) {
        mine += __shfl_xor_sync(~0u, mine, 1);
        if (threadIdx.x == 0)
            history[t] = mine;
    }
}

__global__ void finish_grid(float *parts)
{
    if (blockIdx.x == 0 && threadIdx.x == 0)
        for (int b = 1; b < gridDim.x; b++)
            parts[0] += parts[b];
}

void several_threads(float *v, int n, int threads, dim3 grid)
{
    remainders<<<n / 1024 + 1, threads>>>(v, n);
    one_for_each_block<<<64, 32>>>(v, n, v);
    one_for_each_block<<<grid, 32>>>(v, n, v);
    one_for_each_warp<<<1, 256>>>(v, n, v);
    diagonal<<<1, dim3(16, 16)>>>(v, n);
    thread_for_each_row<<<4, 256>>>(v, threads, n, v);
    thread_for_each_row<<<1, 256>>>(v, 2, n, v);
    one_records_for_all<<<1, 32>>>(v, n);
    finish_grid<<<n, 256>>>(v);
    finish_block<<<1, threads, threads * sizeof(float)>>>(v);
}

template <int N> __global__ void never_instantiated(float *v)
{
    if (threadIdx.x == 0 && blockIdx.x == 0)
        for (int i = 0; i < N; i++)
            v[i] = 0;
}

__global__ void never_launched(float *parts)
{
    if (threadIdx.x == 0 && blockIdx.x == 0)
        for (int b = 1; b < gridDim.x; b++)
            parts[0] += parts[b];
}

__global__ void diagonal_of(float *v, int d)
{
    for (int i = threadIdx.x; i + 3 <= d; i += blockDim.x)
        v[i] = 0;
}

void only_the_first_diagonal_is_short(float *v, int n)
{
    for (int d = 0; d < n; d++)
        diagonal_of<<<1, 256>>>(v, d);
}
