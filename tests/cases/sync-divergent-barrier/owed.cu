// Threads that miss a barrier, and what they owe the others.
#include <cooperative_groups.h>

__global__ void returns_before_its_slot(float *v, float *w, int n)
{
    __shared__ float part[256];
    int t = threadIdx.x, i = blockIdx.x * 256 + t;
    if (i >= n)
        return;
    part[t] = v[i];
    __syncthreads(); // expect: sync-divergent-barrier "read unwritten"
    for (int half = 128; half; half /= 2) {
        if (t < half)
            part[t] += part[t + half];
        __syncthreads();
    }
    if (t == 0)
        w[blockIdx.x] = part[0];
}

__global__ void leaves_a_stale_slot(float *v, float *w, int n)
{
    __shared__ float part[256];
    for (int i = threadIdx.x; i < 1000; i += 256) {
        part[threadIdx.x] = v[i];
        __syncthreads(); // expect: sync-divergent-barrier "error: "
        w[i] = part[255 - threadIdx.x];
        __syncthreads();
    }
}

__global__ void meets_the_wrong_barrier(float *v, float *w, int n)
{
    if (threadIdx.x < 64)
        __syncthreads(); // expect: sync-divergent-barrier "error: "
    __syncthreads();
}

__global__ void some_blocks_leave(float *v, float *w, int n)
{
    if (blockIdx.x >= 4)
        return;
    cooperative_groups::this_grid().sync(); // expect: sync-divergent-barrier "block 7 never reaches"
}

__global__ void owes_nothing(float *v, float *w, int n)
{
    __shared__ float part[256];
    int t = threadIdx.x, i = blockIdx.x * 256 + t;
    if (i >= n)
        return;
    part[t] = v[i];
    __syncthreads(); // pedantic: sync-divergent-barrier "leave the kernel"
    w[i] = part[0];
}

__global__ void every_block_comes(float *v, float *w, int n)
{
    if (blockIdx.x < 4)
        v[blockIdx.x] = 0;
    cooperative_groups::this_grid().sync();
}

void launch(float *v, float *w, int *k, int n, int m)
{
    returns_before_its_slot<<<(n + 255) / 256, 256>>>(v, w, n);
    leaves_a_stale_slot<<<1, 256>>>(v, w, n);
    meets_the_wrong_barrier<<<1, 256>>>(v, w, n);
    some_blocks_leave<<<8, 256>>>(v, w, n);
    owes_nothing<<<(n + 255) / 256, 256>>>(v, w, n);
    every_block_comes<<<8, 256>>>(v, w, n);
}

__global__ void stores_and_skips(float *v)
{
    __shared__ float part[256];
    part[threadIdx.x] = v[threadIdx.x];
    if (threadIdx.x < 64) {
        __syncthreads(); // expect: sync-divergent-barrier "warning: "
        v[threadIdx.x] = part[255 - threadIdx.x];
    }
}

void launch_one(float *v) { stores_and_skips<<<1, 256>>>(v); }
