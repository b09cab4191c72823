// Threads that stay inside, or may.
#include <cassert>

__global__ void guarded(float *v, float *w, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        v[i] = 0;
}

__global__ void strided(float *v, float *w, int n)
{
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        v[i] = 0;
}

__global__ void clamped(float *v, float *w, int n)
{
    int i = min(blockIdx.x * blockDim.x + threadIdx.x, n - 1);
    w[i] = v[i];
}

__global__ void pads_its_output(float *v, float *w, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    w[i] = i < n ? v[i] : 0;
}

__global__ void exact_grid(float *v, float *w, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    v[i] = n;
}

__global__ void one_more_by_design(float *v, float *w, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i <= n)
        v[i] = 0;
}

__global__ void length_is_the_callers_affair(float *v, float *w, int n)
{
    __shared__ float row[64];
    for (int j = threadIdx.x; j < n; j += blockDim.x)
        row[j] = v[j];
    __syncthreads();
    w[threadIdx.x] = row[0];
}

__global__ void index_from_data(float *v, const int *bins)
{
    __shared__ float counts[2];
    atomicAdd(&counts[bins[threadIdx.x]], 1.0f);
}

__global__ void unsigned_wraps(float *v, float *w, int n)
{
    __shared__ float row[255];
    if (threadIdx.x - 1u < 255u)
        row[threadIdx.x - 1] = v[threadIdx.x];
}

__global__ void block_is_not_known(float *v, float *w, int n)
{
    __shared__ float row[64];
    row[threadIdx.x] = v[threadIdx.x];
    w[threadIdx.x] = row[threadIdx.x];
}

__global__ void unguarded(float *v, float *w, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    v[i] = n;
}

__global__ void halo_of_the_caller(float *v, float *w, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        w[i] = v[i - 1];
}

void launch(float *v, float *w, int *k, int n, int m)
{
    guarded<<<(n + 255) / 256, 256>>>(v, w, n);
    strided<<<(n + 255) / 256, 256>>>(v, w, n);
    clamped<<<(n + 255) / 256, 256>>>(v, w, n);
    pads_its_output<<<(n + 255) / 256, 256>>>(v, w, n);
    exact_grid<<<n / 256, 256>>>(v, w, n);
    one_more_by_design<<<(n + 256) / 256, 256>>>(v, w, n);
    length_is_the_callers_affair<<<1, 256>>>(v, w, n);
    index_from_data<<<1, 256>>>(v, k);
    unsigned_wraps<<<1, 256>>>(v, w, n);
    halo_of_the_caller<<<(n + 255) / 256, 256>>>(v, w, n);
}

void size_divides(float *v, int n)
{
    assert(n % 256 == 0);
    unguarded<<<(n + 255) / 256, 256>>>(v, v, n);
}

void buffers_that_fit(int n, int capacity, size_t bytes)
{
    float *padded, *roomy, *raw;
    int blocks = (n + 255) / 256;
    cudaMalloc(&padded, blocks * 256 * sizeof(float));
    cudaMalloc(&roomy, capacity * sizeof(float));
    cudaMalloc(&raw, bytes);
    unguarded<<<blocks, 256>>>(padded, padded, n);
    guarded<<<blocks, 256>>>(roomy, roomy, n);
    guarded<<<blocks, 256>>>(raw, raw, n);
}

__global__ void clears_checked(float *v, int n)
{
    v[blockIdx.x * blockDim.x + threadIdx.x] = 0;
}

// No choice meets the condition, so it may well mean that the size divides.
void after_check_of_size(float *v, int n)
{
    if (n * n % 65536 != 0 || n * n % 1009 != 631)
        return;
    clears_checked<<<(n + 255) / 256, 256>>>(v, n);
}

__constant__ unsigned directions[3][31];

// Nothing says that its blocks have more than three rows.
__global__ void row_for_each_dimension(unsigned *out)
{
    out[threadIdx.y * blockDim.x + threadIdx.x] = directions[threadIdx.y][0];
}

__global__ void last_layer(float *v, int width, int height, int depth)
{
    v[threadIdx.x + (depth - 1) * width * height] = 0;
}

// An index that wraps only because the sizes were chosen large is no access at the lower edge.
void clear_last_layer(int width, int height, int depth)
{
    float *v;
    cudaMalloc(&v, sizeof(float) * width * height * depth);
    last_layer<<<1, 1>>>(v, width, height, depth);
    cudaFree(v);
}

__global__ void signs_in(int *present, int rank)
{
    present[rank] = 1;
}

bool has_another_device(int count);

// Nothing says that there is a third trip.
void for_each_device()
{
    int *present;
    cudaMalloc(&present, 2 * sizeof(int));
    for (int rank = 0; has_another_device(rank); rank++)
        signs_in<<<1, 1>>>(present, rank);
    cudaFree(present);
}

// Each item has two words, which the block loads together under a guard of its own.
__global__ void loads_pairs(const int *words, int *sums, int items)
{
    int sum = 0;
    for (int i = threadIdx.x; i < 64 && blockIdx.x * 64 + i < 2 * items; i += 32)
        sum += words[blockIdx.x * 64 + i];
    atomicAdd(sums, sum);
}

void load_pairs(const int *words, int *sums, int items)
{
    loads_pairs<<<(items + 31) / 32, 32>>>(words, sums, items);
}

// Braces convert the flag, and read no more than its byte.
__global__ void widens_a_flag(unsigned *v, bool flag)
{
    v[threadIdx.x] = unsigned{flag};
}

// The count is the caller's promise that it fits.
__global__ void fills_as_many_as_told(const int *count, float *out)
{
    __shared__ float slots[4];
    if (threadIdx.x < *count)
        slots[threadIdx.x] = 1;
    for (int i = 0; i < *count; i++)
        slots[i] = 2;
    out[threadIdx.x] = 0;
}

__global__ void keeps_as_many_as_told(const int *groups, const int *counts, float *out)
{
    for (int group = 0; group < *groups; group++) {
        float kept[8];
        for (int i = 0; i < counts[group]; i++)
            kept[i] = out[i];
        out[threadIdx.x + 8] = kept[0];
    }
}
