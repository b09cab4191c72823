// Conditions on which all the live threads of a block agree.
#include <cassert>
#include <cooperative_groups.h>
#include <cstdlib>
namespace cg = cooperative_groups;

__device__ int defined_elsewhere();

__global__ void block_and_arguments(float *v, int n, bool wanted)
{
    if (blockIdx.x == 0 || wanted)
        __syncthreads();
    for (int row = blockIdx.x; row < n; row += gridDim.x)
        __syncthreads();
    for (int base = blockIdx.x * blockDim.x; base < n; base += gridDim.x * blockDim.x)
        __syncthreads();
}

__global__ void early_return(float *v, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    __syncthreads(); // pedantic: sync-divergent-barrier "leave the kernel"
    if (i < n)
        __syncthreads();
}

__global__ void returns_inside_a_loop(float *v)
{
    for (int span = 128; span; span /= 2) {
        __syncthreads(); // pedantic: sync-divergent-barrier "leave the kernel"
        if (threadIdx.x >= span)
            return;
    }
}

__device__ void whole_body(float *v, int n)
{
    if (threadIdx.x >= n)
        return;
    __syncthreads(); // pedantic: sync-divergent-barrier "return from this function"
}

__global__ void returns_through_a_helper(float *v, int n) { whole_body(v, n); }

__global__ void bounded(float *v, int n)
{
    if (blockIdx.x * blockDim.x + threadIdx.x < n)
        __syncthreads();
}

__global__ void strided(float *v, int n)
{
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        __syncthreads();
}

__global__ void rounds_its_bound_up(float *v, int n)
{
    int rounded = (n + blockDim.x - 1) / blockDim.x * blockDim.x;
    for (int i = threadIdx.x; i < rounded; i += blockDim.x)
        __syncthreads();
}

__global__ void asserts_a_multiple(float *v, int n)
{
    assert(n % blockDim.x == 0);
    for (int i = threadIdx.x; i < n; i += blockDim.x)
        __syncthreads();
}

__global__ void full_blocks_only(float *v, int n)
{
    int first = blockIdx.x * blockDim.x;
    if (first + blockDim.x <= n)
        if (first + threadIdx.x < n)
            __syncthreads();
}

__global__ void always_true(float *v)
{
    if (threadIdx.x < blockDim.x)
        __syncthreads();
    if (threadIdx.x < 256)
        __syncthreads();
}

__global__ void index_cancels(float *v, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i - threadIdx.x < n)
        __syncthreads();
    if (i / blockDim.x < n)
        __syncthreads();
    for (int k = threadIdx.x; k < threadIdx.x + n; k++)
        __syncthreads();
}

__global__ void axis_of_one_thread(float *v, int rows)
{
    if (blockIdx.y * blockDim.y + threadIdx.y < rows)
        __syncthreads();
}

__global__ void one_warp_a_block(const int *starts, int rows)
{
    int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32;
    if (row < rows)
        for (int j = starts[row]; j < starts[row + 1]; j++)
            __syncthreads();
}

__global__ void read_from_one_place(const int *lengths, int *queue)
{
    __shared__ int task;
    for (int k = 0; k < lengths[blockIdx.x]; k++)
        __syncthreads();
    while (true) {
        if (threadIdx.x == 0)
            task = atomicAdd(queue, 1);
        __syncthreads();
        if (task >= 100)
            break;
        __syncthreads();
    }
}

__global__ void block_votes(float *v)
{
    bool busy = v[threadIdx.x] > 0;
    while (__syncthreads_or(busy)) {
        busy = --v[threadIdx.x] > 0;
        __syncthreads();
    }
    if (__syncthreads_count(busy) < 3)
        __syncthreads();
}

__global__ void variable_is_reused(float *v, int n)
{
    int i;
    for (i = threadIdx.x; i < n; i += blockDim.x)
        v[i] = 0;
    for (i = 16; i; i /= 2)
        __syncthreads();
}

__global__ void after_the_branch(float *v, int n)
{
    for (int k = 0; k < n; k++) {
        for (int j = 0; j < n; j++)
            if (v[j] > v[threadIdx.x])
                break;
        if (threadIdx.x == k)
            v[k] = 0;
        __syncthreads();
    }
}

__global__ void narrower_barriers(float *v)
{
    auto warp = cg::tiled_partition<32>(cg::this_thread_block());
    if (warp.meta_group_rank() == 0) {
        __syncwarp();
        warp.sync();
        cg::sync(warp);
    }
    if (threadIdx.x % 2)
        cg::coalesced_threads().sync();
    if (threadIdx.x < 64)
        asm volatile("bar.sync 1, 64;");
}

__global__ void cannot_tell(float *v)
{
    if (defined_elsewhere())
        __syncthreads();
    if (__shfl_sync(~0u, v[threadIdx.x], 0) > 0)
        __syncthreads();
}

void launch(float *f, int *i, int n, int threads)
{
    block_and_arguments<<<80, 256>>>(f, n, n > 3);
    early_return<<<(n + 255) / 256, 256>>>(f, n);
    returns_inside_a_loop<<<1, 256>>>(f);
    returns_through_a_helper<<<1, 256>>>(f, n);
    bounded<<<4, 256>>>(f, 1024);
    bounded<<<n / 256, 256>>>(f, n);
    bounded<<<n, 256>>>(f, n * 256);
    bounded<<<1, threads>>>(f, threads);
    strided<<<120, 128>>>(f, 1 << 20);
    strided<<<120, 128>>>(f, n * 1024);
    rounds_its_bound_up<<<1, threads>>>(f, n);
    asserts_a_multiple<<<1, 256>>>(f, n);
    full_blocks_only<<<(n + 255) / 256, 256>>>(f, n);
    always_true<<<1, 256>>>(f);
    index_cancels<<<n, 256>>>(f, n);
    axis_of_one_thread<<<dim3(1, n), 256>>>(f, n);
    one_warp_a_block<<<n, 32>>>(i, n);
    read_from_one_place<<<n, 256>>>(i, i);
    block_votes<<<1, 256>>>(f);
    variable_is_reused<<<1, 256>>>(f, n);
    after_the_branch<<<1, 256>>>(f, n);
    narrower_barriers<<<1, 256>>>(f);
    cannot_tell<<<1, 32>>>(f);
}

void launch_after_checking(float *f, int n)
{
    if (n % 256 != 0)
        exit(1);
    bounded<<<(n + 255) / 256, 256>>>(f, n);
}

template <int TILE, int THREADS> __global__ void constants_are_not_known(float *v)
{
    for (int i = threadIdx.x; i < TILE; i += THREADS)
        __syncthreads();
    if (threadIdx.x < THREADS)
        __syncthreads();
}
