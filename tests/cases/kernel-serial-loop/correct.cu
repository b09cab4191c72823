#include <cooperative_groups.h>
#include <curand_kernel.h>

namespace cg = cooperative_groups;

#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)

__global__ void all_pairs(const float *x, float *force, int n)
{
    float mine = x[INDEX], sum = 0;
    for (int j = 0; j < n; j++)
        sum += x[j] - mine;
    force[INDEX] = sum;
}

__global__ void polynomial(const float *coefficients, int n, float *x)
{
    float value = 0, at = x[INDEX];
    for (int k = 0; k < n; k++)
        value = value * at + coefficients[k];
    x[INDEX] = value;
}

__global__ void scatter(const float *weights, float *out, int n)
{
    float mine = out[n + INDEX];
    for (int j = 0; j < n; j++)
        atomicAdd(&out[j], mine * weights[j]);
}

__global__ void own_search(const float *bounds, int n, float *x)
{
    float mine = x[INDEX], below = 0;
    for (int j = 0; j < n; j++) {
        below += bounds[j];
        if (below >= mine)
            break;
    }
    x[INDEX] = below;
}

__global__ void takes_turns(float *v, int n)
{
    for (int i = 0; i < n; i++)
        if (i % (blockDim.x * gridDim.x) == INDEX)
            v[i] = 0;
}

__global__ void few_weights(const float *weights, float *v)
{
    float sum = 0;
    for (int k = 0; k < 25; k++)
        sum += weights[k];
    v[INDEX] /= sum;
}

__constant__ int taps;

__global__ void configured_weights(const float *weights, float *v)
{
    float sum = 0;
    for (int k = 0; k < taps; k++)
        sum += weights[k];
    v[INDEX] /= sum;
}

__global__ void moved_pointer(float *v, int n)
{
    v += INDEX * n;
    for (int i = 0; i < n; i++)
        v[i] = 0;
}

__global__ void own_row(float **rows, int n)
{
    float *row = rows[INDEX];
    for (int i = 0; i < n; i++)
        row[i] = 0;
}

__global__ void own_heap(float *out, int n)
{
    float *scratch = (float *)malloc(n * sizeof(float));
    for (int i = 0; i < n; i++)
        scratch[i] = 0;
    out[INDEX] = scratch[INDEX % n];
}

__global__ void own_array(const float *v, float *out, int n)
{
    float a[2048], b[2048];
    float *copy = n % 2 ? a : b;
    for (int i = 0; i < n; i++)
        copy[i] = v[i];
    out[INDEX] = copy[INDEX % n];
}

__global__ void one_thread_fills_the_tile(const float *v, float *out)
{
    __shared__ float tile[2048];
    if (threadIdx.x == 0)
        for (int i = 0; i < 2048; i++)
            tile[i] = v[i];
    __syncthreads();
    out[INDEX] = tile[threadIdx.x];
}

__global__ void each_block_adds_its_bins(const float *v, float *bins, int n)
{
    extern __shared__ float mine[];
    atomicAdd(&mine[(int)v[INDEX]], 1);
    __syncthreads();
    if (threadIdx.x == 0)
        for (int i = 0; i < n; i++)
            atomicAdd(&bins[i], mine[i]);
}

__device__ unsigned finished;

__global__ void last_block_finishes(float *v, int n)
{
    __shared__ bool is_last;
    if (threadIdx.x == 0)
        is_last = atomicInc(&finished, gridDim.x) == gridDim.x - 1;
    __syncthreads();
    if (is_last && threadIdx.x == 0)
        for (int i = 1; i < n; i++)
            v[i] += v[i - 1];
}

__global__ void by_assembly(float *v, int n)
{
    int thread, block;
    asm("mov.u32 %0, %%tid.x;" : "=r"(thread));
    asm volatile("mov.u32 %0, %%ctaid.x;" : "=r"(block));
    for (int i = 0; i < n; i++)
        v[(block * 256 + thread) * n + i] = 0;
}

__global__ void by_group(float *v, int n)
{
    auto warp = cg::tiled_partition<32>(cg::this_thread_block());
    for (int i = 0; i < n; i++)
        v[((blockIdx.x * 8 + warp.meta_group_rank()) * n + i) * 32 + warp.thread_rank()] = 0;
}

__global__ void random_draws(float *bins, int n)
{
    curandState state;
    curand_init(1, INDEX, 0, &state);
    for (int i = 0; i < n; i++)
        atomicAdd(&bins[i], curand_uniform(&state));
}

__device__ int worker();

__global__ void by_unknown_function(float *v, int n)
{
    int me = worker();
    for (int i = 0; i < n; i++)
        v[me * n + i] = 0;
}

__global__ void by_ticket(float *v, int n)
{
    int me = atomicAdd(&finished, 1);
    for (int i = 0; i < n; i++)
        v[me * n + i] = 0;
}

__global__ void tiles(const float *v, float *out, int n)
{
    __shared__ float tile[256];
    float sum = 0;
    for (int base = 0; base < n; base += 256) {
        tile[threadIdx.x] = v[base + threadIdx.x];
        __syncthreads();
        for (int j = 0; j < 256; j++)
            sum += tile[j];
        __syncthreads();
    }
    out[INDEX] = sum;
}

void launch(float *v, float **rows, int n)
{
    all_pairs<<<4, 256>>>(v, v, n);
    polynomial<<<4, 256>>>(v, n, v);
    scatter<<<4, 256>>>(v, v, n);
    own_search<<<4, 256>>>(v, n, v);
    takes_turns<<<4, 256>>>(v, n);
    few_weights<<<4, 256>>>(v, v);
    configured_weights<<<4, 256>>>(v, v);
    moved_pointer<<<4, 256>>>(v, n);
    own_row<<<4, 256>>>(rows, n);
    own_heap<<<4, 256>>>(v, n);
    own_array<<<4, 256>>>(v, v, n);
    one_thread_fills_the_tile<<<4, 256>>>(v, v);
    each_block_adds_its_bins<<<4, 256, n * sizeof(float)>>>(v, v, n);
    last_block_finishes<<<4, 256>>>(v, n);
    by_assembly<<<4, 256>>>(v, n);
    by_group<<<4, 256>>>(v, n);
    random_draws<<<4, 256>>>(v, n);
    by_unknown_function<<<4, 256>>>(v, n);
    by_ticket<<<4, 256>>>(v, n);
    tiles<<<4, 256>>>(v, v, n);
}

template <int WIDTH, class Vector> __global__ void add_vectors(float *out)
{
    Vector sum, term;
    for (int i = 0; i < WIDTH; i++)
        sum[i] += term[i];
    for (int i = 0; i < WIDTH; i++)
        out[i] = 0;
}

template <int WIDTH, class Vector> void never_instantiated(float *out)
{
    add_vectors<WIDTH, Vector><<<4, 256>>>(out);
}
