#include <cooperative_groups.h>
#include <mma.h>

namespace cg = cooperative_groups;

__global__ void by_thread(float *v) { v[threadIdx.x] += 1; }
__global__ void by_block(float *v) { v[blockIdx.x] += 1; }
__global__ void along_x(float *v) { v[blockIdx.x * blockDim.x + threadIdx.x] += 1; }
__global__ void mean(float *sum, int n) { *sum /= n; }
__global__ void count(const float *v, int *bins) { atomicAdd(&bins[(int)v[threadIdx.x]], 1); }
__global__ void by_rank(float *v) { v[cg::this_thread_block().thread_rank()] += 1; }

__global__ void x_twice(float *m, int width)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.x;
    m[y * width + x] = 0;
}

__global__ void warp_sum(const float *v, float *out)
{
    float sum = v[threadIdx.x];
    for (int d = 16; d; d /= 2)
        sum += __shfl_down_sync(~0u, sum, d);
    out[threadIdx.x / 32] = sum;
}

__global__ void by_register(float *v)
{
    unsigned thread;
    asm("mov.u32 %0, %tid.x;" : "=r"(thread));
    v[thread] = 0;
}

__global__ void short_loop(float *v)
{
    for (int i = 0; i < 100; i++)
        v[i] = i;
}

void faults(float *v, int *bins, int n)
{
    by_thread<<<4, 256>>>(v);               // expect: kernel-unused-dimension "4 blocks along x but never reads blockIdx.x"
    by_thread<<<(n + 255) / 256, 256>>>(v); // expect: kernel-unused-dimension "blockIdx.x"
    by_thread<<<n, 1>>>(v);                 // expect: kernel-unused-dimension "'n' blocks"
    by_block<<<n, 128>>>(v);                // expect: kernel-unused-dimension "128 threads along x"
    along_x<<<4, dim3(16, 16)>>>(v);        // expect: kernel-unused-dimension "threadIdx.y"
    along_x<<<dim3(4, 1, 3), 64>>>(v);      // expect: kernel-unused-dimension "blockIdx.z"
    along_x<<<dim3(1, 64), 64>>>(v);        // expect: kernel-unused-dimension "blockIdx.y"
    mean<<<4, 256>>>(v, n);                 // expect: kernel-unused-dimension
    count<<<4, 256>>>(v, bins);             // expect: kernel-unused-dimension
    by_rank<<<4, 256>>>(v);                 // expect: kernel-unused-dimension "blockIdx.x"
    x_twice<<<dim3(4, 4), dim3(16, 16)>>>(v, n); // expect: kernel-unused-dimension "threadIdx.y"
    warp_sum<<<4, 256>>>(v, v);             // expect: kernel-unused-dimension "blockIdx.x"
    by_register<<<4, 256>>>(v);             // expect: kernel-unused-dimension "blockIdx.x"
    short_loop<<<1, 100>>>(v);              // expect: kernel-unused-dimension "threadIdx.x"
}

__device__ int next;
__device__ int worker();

__global__ void empty() {}
__global__ void set_flag(int *flag) { *flag = 1; }
__global__ void count_threads(int *counter) { atomicAdd(counter, 1); }
__global__ void by_ticket(float *v) { v[atomicAdd(&next, 1)] = 0; }
__global__ void by_unknown_function(float *v) { v[worker()] = 0; }
__global__ void by_grid_rank(float *v) { v[cg::this_grid().thread_rank()] = 0; }

__device__ unsigned flatten(uint3 index, dim3 size) { return index.y * size.x + index.x; }
__global__ void by_whole_index(float *v) { v[flatten(blockIdx, gridDim) * 256 + flatten(threadIdx, blockDim)] = 0; }

__global__ void queue_of_blocks(float *v, int jobs)
{
    __shared__ int job;
    while (true) {
        if (threadIdx.x == 0)
            job = atomicAdd(&next, 1);
        __syncthreads();
        if (job >= jobs)
            return;
        v[job * blockDim.x + threadIdx.x] = 0;
        __syncthreads();
    }
}

__global__ void by_multiprocessor(float *v)
{
    unsigned id;
    asm("mov.u32 %0, %%smid;" : "=r"(id));
    v[id * blockDim.x + threadIdx.x] = 0;
}

__global__ void by_lane(float *v)
{
    unsigned lane;
    asm("mov.u32 %0, %%laneid;" : "=r"(lane));
    v[blockIdx.x * 32 + lane] = 0;
}

__global__ void occupies(long long cycles, float *v)
{
    for (long long start = clock64(); clock64() - start < cycles;) {
    }
    v[threadIdx.x] = 0;
}

__global__ void matrix_tile(float *c)
{
    nvcuda::wmma::fragment<nvcuda::wmma::accumulator, 16, 16, 16, float> tile;
    nvcuda::wmma::fill_fragment(tile, 0.0f);
    nvcuda::wmma::store_matrix_sync(c + blockIdx.x * 256, tile, 16, nvcuda::wmma::mem_row_major);
}

template <bool weighted> __global__ void either_way(float *v)
{
    if (weighted)
        atomicAdd(&v[blockIdx.x], threadIdx.x);
    else
        v[blockIdx.x] = 1;
}

void correct(float *v, int *flag, int n, dim3 grid, dim3 block)
{
    by_thread<<<1, n>>>(v);
    by_block<<<n, 1>>>(v);
    along_x<<<grid, block>>>(v);
    along_x<<<dim3(n, 1, 1), dim3(256, 1, 1)>>>(v);
    if (n <= 256)
        by_thread<<<(n + 255) / 256, 256>>>(v);
    either_way<false><<<64, 32>>>(v);
    empty<<<64, 256>>>();
    set_flag<<<1, 32>>>(flag);
    count_threads<<<64, 256>>>(flag);
    by_ticket<<<64, 256>>>(v);
    by_unknown_function<<<64, 256>>>(v);
    by_grid_rank<<<dim3(4, 4), dim3(16, 16)>>>(v);
    by_whole_index<<<dim3(4, 4), dim3(16, 16)>>>(v);
    queue_of_blocks<<<64, 256>>>(v, n);
    by_multiprocessor<<<64, 256>>>(v);
    by_lane<<<64, 32>>>(v);
    occupies<<<64, 256>>>(1000, v);
    matrix_tile<<<64, 32>>>(v);
}

// Each loop's variables start from several of the loop before. Following them all would never end.
#define ROUND                                  \
    for (int i = 0; i < n; i++) {              \
        a = (a + b) / (c + 1) + (a | c);       \
        b = (b + c) / (a + 1) + (b | a);       \
        c = (c + a) / (b + 1) + (c | b);       \
    }
#define FOUR(x) x x x x

void size_with_a_long_history(float *v, int n, int a, int b, int c)
{
    FOUR(FOUR(ROUND))
    along_x<<<dim3(4, a > b ? a : 1), 64>>>(v);
}
