// Exchanges that have their barrier, in its many forms.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__device__ void defined_elsewhere();
#define MEET() __syncthreads()

#define EXCHANGE(name, barrier)                     \
    __global__ void name(float *v, bool wanted)     \
    {                                               \
        __shared__ float row[256];                  \
        row[threadIdx.x] = v[threadIdx.x];          \
        barrier;                                    \
        v[threadIdx.x] = row[255 - threadIdx.x];    \
    }

__device__ void meet(cg::thread_group group) { group.sync(); }

EXCHANGE(by_macro, MEET())
EXCHANGE(by_vote, __syncthreads_or(wanted))
EXCHANGE(by_block, cg::this_thread_block().sync())
EXCHANGE(by_free_function, cg::sync(cg::this_thread_block()))
EXCHANGE(by_grid, cg::this_grid().sync())
EXCHANGE(by_plain_group, meet(cg::this_thread_block()))
EXCHANGE(by_assembly, asm volatile("bar.sync 0;"))
EXCHANGE(by_named_barrier, asm volatile("bar.sync 1, 256;"))
EXCHANGE(by_unseen_code, defined_elsewhere()) // gap: 'defined_elsewhere' is not visible
EXCHANGE(by_request, if (!wanted) __syncthreads())

__global__ void tile_loop_with_barrier_first(const float *in, float *out, int n)
{
    __shared__ float tile[256];
    float sum = 0;
    for (int base = 0; base < n; base += 256) {
        __syncthreads();
        tile[threadIdx.x] = in[base + threadIdx.x];
        __syncthreads();
        for (int k = 0; k < 256; k++)
            sum += tile[k];
    }
    out[threadIdx.x] = sum;
}

__global__ void double_buffered(const float *in, float *out, int tiles)
{
    __shared__ float tile[2][256];
    float sum = 0;
    for (int t = 0; t < tiles; t++) {
        tile[t & 1][threadIdx.x] = in[t * 256 + threadIdx.x];
        __syncthreads();
        sum += tile[t & 1][255 - threadIdx.x];
    }
    out[threadIdx.x] = sum;
}

__global__ void prefetching(const float *in, float *out, int tiles)
{
    __shared__ float tile[2][256];
    int current = 0;
    float sum = 0;
    tile[0][threadIdx.x] = in[threadIdx.x];
    for (int t = 0; t < tiles; t++, current ^= 1) {
        __syncthreads();
        if (t + 1 < tiles)
            tile[current ^ 1][threadIdx.x] = in[(t + 1) * 256 + threadIdx.x];
        sum += tile[current][255 - threadIdx.x];
    }
    out[threadIdx.x] = sum;
}

__global__ void ping_pong_scan(int *v)
{
    __shared__ int first[256], second[256];
    int *from = first, *to = second, t = threadIdx.x;
    from[t] = v[t];
    __syncthreads();
    for (int gap = 1; gap < 256; gap *= 2) {
        to[t] = t >= gap ? from[t] + from[t - gap] : from[t];
        __syncthreads();
        int *held = from;
        from = to;
        to = held;
    }
    v[t] = from[t];
}

__global__ void work_efficient_scan(int *v, int n)
{
    extern __shared__ int tree[];
    int t = threadIdx.x, gap = 1;
    tree[2 * t] = v[2 * t];
    tree[2 * t + 1] = v[2 * t + 1];
    for (int active = n / 2; active > 0; active /= 2, gap *= 2) {
        __syncthreads();
        if (t < active)
            tree[gap * (2 * t + 2) - 1] += tree[gap * (2 * t + 1) - 1];
    }
    if (t == 0)
        tree[n - 1] = 0;
    for (int active = 1; active < n; active *= 2) {
        gap /= 2;
        __syncthreads();
        if (t < active) {
            int left = gap * (2 * t + 1) - 1, right = left + gap, held = tree[left];
            tree[left] = tree[right];
            tree[right] += held;
        }
    }
    __syncthreads();
    v[t] = tree[t];
}

__global__ void first_thread_ends_the_tree(const float *in, float *out, int rows)
{
    __shared__ float part[256];
    int t = threadIdx.x;
    for (int row = blockIdx.x; row < rows; row += gridDim.x) {
        part[t] = in[row * 256 + t];
        for (int span = 128; span > 0; span /= 2) {
            __syncthreads();
            if (t < span)
                part[t] += part[t + span];
        }
        if (t == 0)
            out[row] = part[0];
        __syncthreads();
    }
}

__global__ void last_warp_with_warp_barriers(const float *in, float *out)
{
    __shared__ float part[64];
    int t = threadIdx.x;
    part[t] = in[t];
    __syncthreads();
    for (int span = 32; span > 0 && t < 32; span /= 2) {
        if (t < span)
            part[t] += part[t + span];
        __syncwarp();
    }
    if (t == 0)
        *out = part[0];
}

__global__ void tiles_keep_to_themselves(float *v)
{
    __shared__ float row[256];
    auto block = cg::this_thread_block();
    auto tile = cg::tiled_partition<16>(block);
    float *mine = row + tile.meta_group_rank() * tile.size();
    mine[tile.thread_rank()] = v[block.thread_rank()];
    tile.sync();
    v[block.thread_rank()] = mine[15 - tile.thread_rank()];
}

__global__ void groups_of_unknown_width(float *v, int width)
{
    __shared__ float row[256];
    row[threadIdx.x] = v[threadIdx.x];
    __syncwarp();
    v[threadIdx.x] = row[threadIdx.x - threadIdx.x % width];
}

__global__ void barrier_in_the_test(int *v)
{
    __shared__ int row[256];
    int t = threadIdx.x;
    row[t] = v[t];
    while (__syncthreads_or(row[t] > 0)) {
        int next = row[(t + 1) % 256];
        __syncthreads();
        row[t] = next - 1;
    }
    v[t] = row[255 - t];
}

__global__ void waits_on_a_flag(float *v)
{
    __shared__ volatile int ready;
    __shared__ volatile float message;
    if (threadIdx.x == 0)
        ready = 0;
    __syncthreads();
    if (threadIdx.x == 0) {
        message = v[0];
        __threadfence_block();
        ready = 1;
    }
    while (!ready) {
    }
    v[threadIdx.x] = message;
}

__global__ void takes_a_lock(float *v)
{
    __shared__ int lock;
    __shared__ float total;
    if (threadIdx.x == 0)
        lock = 0, total = 0;
    __syncthreads();
    while (atomicCAS(&lock, 0, 1) != 0) {
    }
    total += v[threadIdx.x];
    __threadfence_block();
    atomicExch(&lock, 0);
    __syncthreads();
    v[0] = total;
}

void launch(float *f, float *g, int *i, int n)
{
    by_request<<<1, 256>>>(f, n > 3);
    by_plain_group<<<1, 256>>>(f, true);
    tile_loop_with_barrier_first<<<1, 256>>>(f, g, n);
    double_buffered<<<1, 256>>>(f, g, n);
    prefetching<<<1, 256>>>(f, g, n);
    ping_pong_scan<<<1, 256>>>(i);
    work_efficient_scan<<<1, 64, 512>>>(i, 128);
    work_efficient_scan<<<1, n / 2, n * sizeof(int)>>>(i, n);
    first_thread_ends_the_tree<<<80, 256>>>(f, g, n);
    last_warp_with_warp_barriers<<<1, 64>>>(f, g);
    tiles_keep_to_themselves<<<1, 256>>>(f);
    groups_of_unknown_width<<<1, 256>>>(f, n);
    barrier_in_the_test<<<1, 256>>>(i);
    waits_on_a_flag<<<1, 256>>>(f);
    takes_a_lock<<<1, 256>>>(f);
}

__global__ void may_be_made_for_one_warp(float *v)
{
    extern __shared__ float row[];
    row[threadIdx.x] = v[threadIdx.x];
    __syncwarp();
    v[threadIdx.x] = row[0];
}
