// Barriers that only some threads of a block reach. Where the others just exit, the barrier opens.
#include <cassert>
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void inside_the_bounds_test(float *v, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        v[i] += 1;
        __syncthreads(); // pedantic: sync-divergent-barrier "under a condition"
        v[i] *= 2;
        __syncthreads();
    }
}

__global__ void known_ragged_size(float *v, int n)
{
    if (blockIdx.x * blockDim.x + threadIdx.x < n)
        __syncthreads(); // pedantic: sync-divergent-barrier
}

__global__ void image_edge(float *image, int width, int height)
{
    int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
    if (x < width && y < height)
        cg::this_thread_block().sync(); // pedantic: sync-divergent-barrier
}

__global__ void in_the_tree_step(float *v)
{
    for (int span = 256; span; span /= 2) {
        if (threadIdx.x < span) {
            v[threadIdx.x] += v[threadIdx.x + span];
            __syncthreads(); // pedantic: sync-divergent-barrier
        }
    }
}

__global__ void one_in_each_branch(float *v)
{
    if (threadIdx.x % 2) {
        v[0] = 1;
        __syncthreads(); // expect: sync-divergent-barrier
    } else {
        __syncthreads();
    }
}

__global__ void grid_stride(float *v, int n)
{
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        __syncthreads(); // pedantic: sync-divergent-barrier "trip count"
}

__global__ void grid_stride_ends_in_a_late_block(float *v, int n)
{
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        __syncthreads(); // pedantic: sync-divergent-barrier
}

__global__ void last_tile_is_ragged(float *v, int n)
{
    for (int base = 0; base < n; base += blockDim.x)
        if (base + threadIdx.x < n)
            __syncthreads(); // pedantic: sync-divergent-barrier
}

__global__ void triangular(float *v)
{
    for (int k = 0; k < threadIdx.x; k++)
        __syncthreads(); // pedantic: sync-divergent-barrier
}

__global__ void scan_stops_early(float *v)
{
    for (unsigned gap = 1; gap <= threadIdx.x; gap *= 2)
        __syncthreads(); // pedantic: sync-divergent-barrier
}

__global__ void depends_on_own_datum(float *v)
{
    if (v[threadIdx.x] > 0.5f)
        __syncthreads(); // pedantic: sync-divergent-barrier
}

__global__ void depends_on_own_label(const int *labels)
{
    if (labels[threadIdx.x] == -1)
        return;
    if (labels[threadIdx.x + 256] != 1)
        __syncthreads(); // pedantic: sync-divergent-barrier
}

__global__ void row_lengths_differ(const int *starts)
{
    for (int j = starts[threadIdx.x]; j < starts[threadIdx.x + 1]; j++)
        __syncthreads(); // pedantic: sync-divergent-barrier
}

__global__ void converges_at_its_own_pace(float *v)
{
    float error;
    do {
        __syncthreads(); // pedantic: sync-divergent-barrier
        error = fabsf(v[threadIdx.x] - v[threadIdx.x + 1]);
    } while (error > 0.5f);
}

__global__ void skipped_by_continue(float *v, int n, int steps)
{
    for (int step = 0; step < steps; step++) {
        if (blockIdx.x * blockDim.x + threadIdx.x >= n)
            continue;
        __syncthreads(); // pedantic: sync-divergent-barrier "jump"
    }
}

__global__ void breaks_after_the_barrier(float *v)
{
    for (int span = 128; span; span /= 2) {
        __syncthreads(); // pedantic: sync-divergent-barrier "jump"
        if (threadIdx.x >= span)
            break;
        v[threadIdx.x] += v[threadIdx.x + span];
    }
}

__device__ float block_sum(float x)
{
    __syncthreads();
    return x;
}

__global__ void helper_holds_the_barrier(float *v)
{
    if (threadIdx.x < 32)
        v[0] = block_sum(v[threadIdx.x]); // pedantic: sync-divergent-barrier
}

__device__ void upper_half_leaves(float *v)
{
    if (threadIdx.x >= 128)
        return;
    __syncthreads(); // expect: sync-divergent-barrier "return from this function"
}

__global__ void returns_only_from_a_helper(float *v)
{
    upper_half_leaves(v);
    __syncthreads();
}

__global__ void by_warp(float *v)
{
    switch (threadIdx.x / 32) {
    case 0:
        __syncthreads(); // pedantic: sync-divergent-barrier
        break;
    default:
        v[0] = 1;
    }
}

__global__ void vote_is_short_circuited(float *v, int n)
{
    if (threadIdx.x < n && __syncthreads_or(v[threadIdx.x] > 0)) // pedantic: sync-divergent-barrier
        v[0] = 1;
}

__global__ void flag_in_a_variable(float *v, int mode)
{
    bool leads = false;
    if (cg::this_thread_block().thread_rank() == 0)
        leads = true;
    if (mode == 7 && leads)
        __syncthreads(); // pedantic: sync-divergent-barrier
}

__global__ void never_launched(float *v, int n)
{
    if (blockIdx.x * blockDim.x + threadIdx.x < n)
        __syncthreads(); // pedantic: sync-divergent-barrier
}

void launch(float *f, int *i, int n, int m)
{
    inside_the_bounds_test<<<(n + 255) / 256, 256>>>(f, n);
    known_ragged_size<<<(1000 + 255) / 256, 256>>>(f, 1000);
    image_edge<<<dim3(120, 68), dim3(16, 16)>>>(f, 1920, 1080);
    in_the_tree_step<<<1, 256>>>(f);
    one_in_each_branch<<<1, 256>>>(f);
    grid_stride<<<80, 256>>>(f, n);
    grid_stride_ends_in_a_late_block<<<120, 128>>>(f, 1000003);
    last_tile_is_ragged<<<1, 256>>>(f, 100000);
    triangular<<<1, 64>>>(f);
    scan_stops_early<<<1, 256>>>(f);
    depends_on_own_datum<<<1, 256>>>(f);
    depends_on_own_label<<<1, 256>>>(i);
    row_lengths_differ<<<1, 256>>>(i);
    converges_at_its_own_pace<<<1, 256>>>(f);
    skipped_by_continue<<<(n + 255) / 256, 256>>>(f, n, m);
    breaks_after_the_barrier<<<1, 256>>>(f);
    helper_holds_the_barrier<<<1, 256>>>(f);
    returns_only_from_a_helper<<<1, 256>>>(f);
    by_warp<<<1, 256>>>(f);
    vote_is_short_circuited<<<1, 256>>>(f, n);
    flag_in_a_variable<<<1, 256>>>(f, m);
}

__global__ void asserts_on_the_way(const int *starts, int n)
{
    if (threadIdx.x < n) {
        assert(starts[threadIdx.x + 1] - starts[threadIdx.x] == 100);
        assert(starts[threadIdx.x] > 1000);
        __syncthreads(); // pedantic: sync-divergent-barrier
    }
}

__global__ void counted_by_pointers(int n)
{
    if (blockIdx.x * blockDim.x + threadIdx.x < n)
        __syncthreads(); // pedantic: sync-divergent-barrier
}

void launch_range(int *begin, int *end)
{
    int n = end - begin;
    counted_by_pointers<<<(n + 127) / 128, 128>>>(n);
}
