// Data passed between threads with the barrier left out.
#include <cooperative_groups.h>
#include <cstdio>
namespace cg = cooperative_groups;

__global__ void reverse(int *v)
{
    __shared__ int staged[64];
    staged[threadIdx.x] = v[threadIdx.x];
    v[threadIdx.x] = staged[63 - threadIdx.x]; // expect: sync-shared-barrier "'staged': thread 0 reads"
}

__global__ void reverse_any_length(int *v, int n)
{
    extern __shared__ int line[];
    line[threadIdx.x] = v[threadIdx.x];
    v[threadIdx.x] = line[n - 1 - threadIdx.x]; // expect: sync-shared-barrier "'line'"
}

__global__ void transpose(float *out, const float *in, int n)
{
    __shared__ float tile[32][33];
    int x = blockIdx.x * 32, y = blockIdx.y * 32;
    tile[threadIdx.y][threadIdx.x] = in[(y + threadIdx.y) * n + x + threadIdx.x];
    out[(x + threadIdx.y) * n + y + threadIdx.x] = tile[threadIdx.x][threadIdx.y]; // expect: sync-shared-barrier "thread (1, 0)"
}

__global__ void stencil(const float *in, float *out)
{
    __shared__ float window[256 + 6];
    int i = blockIdx.x * blockDim.x + threadIdx.x, at = threadIdx.x + 3;
    window[at] = in[i];
    if (threadIdx.x < 3) {
        window[at - 3] = in[i - 3];
        window[at + 256] = in[i + 256];
    }
    float sum = 0;
    for (int d = -3; d <= 3; d++)
        sum += window[at + d]; // expect: sync-shared-barrier
    out[i] = sum;
}

__global__ void broadcast(const float *rows, float *out)
{
    __shared__ float scale;
    if (threadIdx.x == 0)
        scale = 1.0f / rows[blockIdx.x];
    out[blockIdx.x * blockDim.x + threadIdx.x] *= scale; // expect: sync-shared-barrier "'scale'"
}

__global__ void fence_is_no_barrier(float *v)
{
    __shared__ volatile float next[256];
    next[threadIdx.x] = v[threadIdx.x];
    __threadfence_block();
    v[threadIdx.x] = next[(threadIdx.x + 1) % 256]; // expect: sync-shared-barrier
}

__global__ void warp_barrier_is_too_narrow(float *v)
{
    __shared__ float next[256];
    next[threadIdx.x] = v[threadIdx.x];
    __syncwarp();
    v[threadIdx.x] = next[(threadIdx.x + 1) % 256]; // expect: sync-shared-barrier "thread 31 reads"
}

__global__ void tile_barrier_is_too_narrow(float *v)
{
    __shared__ float sums[8];
    cg::thread_block block = cg::this_thread_block();
    cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
    if (warp.thread_rank() == 0)
        sums[warp.meta_group_rank()] = v[block.thread_rank()];
    warp.sync();
    if (block.thread_rank() < 8)
        v[block.thread_rank()] = sums[block.thread_rank()]; // expect: sync-shared-barrier
}

__global__ void table_lookup(const unsigned char *in, const int *table, int *out, int n)
{
    __shared__ int cached[256];
    cached[threadIdx.x] = table[threadIdx.x];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        out[i] = cached[in[i]]; // expect: sync-shared-barrier
}

__global__ void counter_not_yet_cleared(const int *in, int *out)
{
    __shared__ int count;
    if (threadIdx.x == 0)
        count = 0;
    if (in[threadIdx.x] > 3)
        atomicAdd(&count, 1); // expect: sync-shared-barrier "updates"
    __syncthreads();
    if (threadIdx.x == 0)
        *out = count;
}

__global__ void bins_read_too_soon(const float *in, int n, int *out)
{
    __shared__ int bins[256];
    bins[threadIdx.x] = 0;
    __syncthreads();
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        atomicAdd(&bins[(int)(in[i] * 255.5f)], 1);
    atomicAdd(&out[threadIdx.x], bins[threadIdx.x]); // expect: sync-shared-barrier
}

__global__ void everyone_adds(const float *in, float *out)
{
    __shared__ float total;
    if (threadIdx.x == 0)
        total = 0;
    __syncthreads();
    total += in[threadIdx.x]; // expect: sync-shared-barrier
    __syncthreads();
    *out = total;
}

__global__ void shift_in_place(float *v)
{
    __shared__ float queue[257];
    queue[threadIdx.x] = v[threadIdx.x];
    __syncthreads();
    queue[threadIdx.x] = queue[threadIdx.x + 1]; // expect: sync-shared-barrier "writes"
    __syncthreads();
    v[threadIdx.x] = queue[threadIdx.x];
}

struct Scratch {
    float values[256];
    int count;
};

__global__ void in_a_record(float *v)
{
    __shared__ Scratch scratch;
    scratch.values[threadIdx.x] = v[threadIdx.x];
    v[threadIdx.x] = scratch.values[threadIdx.x ^ 64]; // expect: sync-shared-barrier
}

__global__ void whole_then_field(const float4 *in, float *out)
{
    __shared__ float4 bodies[256];
    bodies[threadIdx.x] = in[threadIdx.x];
    out[threadIdx.x] = bodies[0].x; // expect: sync-shared-barrier
}

__device__ void stage(float *to, const float *from) { to[threadIdx.x] = from[threadIdx.x]; }
__device__ float mirrored(const float *from) { return from[blockDim.x - 1 - threadIdx.x]; }

__global__ void through_helpers(float *v)
{
    extern __shared__ float buffer[];
    stage(buffer, v);
    v[threadIdx.x] = mirrored(buffer); // expect: sync-shared-barrier
}

__global__ void in_one_mode(float *v, int mode)
{
    __shared__ float row[256];
    row[threadIdx.x] = v[threadIdx.x];
    if (mode == 2)
        v[threadIdx.x] = row[255 - threadIdx.x]; // expect: sync-shared-barrier
}

__global__ void never_launched(float *v, int n)
{
    __shared__ float row[128];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    row[threadIdx.x] = v[i];
    if (threadIdx.x > 0)
        v[i] -= row[threadIdx.x - 1]; // expect: sync-shared-barrier
}

template <typename T, int SIZE> __global__ void never_instantiated(T *v)
{
    __shared__ T row[SIZE];
    row[threadIdx.x] = v[threadIdx.x];
    v[threadIdx.x] = row[threadIdx.x + 1]; // expect: sync-shared-barrier
}

void launch(float *f, int *i, unsigned char *bytes, float4 *bodies, int n, int mode)
{
    reverse<<<1, 64>>>(i);
    reverse_any_length<<<1, n, n * sizeof(int)>>>(i, n);
    transpose<<<dim3(n / 32, n / 32), dim3(32, 32)>>>(f, f, n);
    stencil<<<n / 256, 256>>>(f, f);
    broadcast<<<n, 256>>>(f, f);
    fence_is_no_barrier<<<1, 256>>>(f);
    warp_barrier_is_too_narrow<<<1, 256>>>(f);
    tile_barrier_is_too_narrow<<<1, 256>>>(f);
    table_lookup<<<(n + 255) / 256, 256>>>(bytes, i, i, n);
    counter_not_yet_cleared<<<1, 256>>>(i, i);
    bins_read_too_soon<<<64, 256>>>(f, n, i);
    everyone_adds<<<1, 256>>>(f, f);
    shift_in_place<<<1, 256>>>(f);
    in_a_record<<<1, 256>>>(f);
    whole_then_field<<<1, 256>>>(bodies, f);
    through_helpers<<<1, 512, 2048>>>(f);
    in_one_mode<<<1, 256>>>(f, mode);
}

__global__ void sized_by_a_file(float *v, int n)
{
    __shared__ float row[256];
    if (threadIdx.x < n) {
        row[threadIdx.x] = v[threadIdx.x];
        v[threadIdx.x] = row[threadIdx.x / 2]; // expect: sync-shared-barrier
    }
}

void launch_on_a_file(float *v)
{
    int n = 0;
    while (getchar() != EOF)
        n++;
    sized_by_a_file<<<1, 256>>>(v, n);
}
