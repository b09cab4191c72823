// Data that a flag, a lock or a ticket hands to another block.
#include <cuda/atomic>

__device__ void add_up(const float *parts, float *total)
{
    float sum = 0;
    for (int i = 0; i < gridDim.x; i++)
        sum += parts[i];
    *total = sum;
}

__global__ void last_block_without_fence(const float *in, float *parts, unsigned *done, float *total)
{
    if (threadIdx.x)
        return;
    parts[blockIdx.x] = in[blockIdx.x];
    if (atomicInc(done, gridDim.x) == gridDim.x - 1) // expect: sync-global-race "warning: another block may see this signal"
        add_up(parts, total);
}

__global__ void last_block(const float *in, float *parts, unsigned *done, float *total)
{
    if (threadIdx.x)
        return;
    parts[blockIdx.x] = in[blockIdx.x];
    __threadfence();
    if (atomicInc(done, gridDim.x) == gridDim.x - 1)
        add_up(parts, total);
}

__global__ void last_block_that_releases(const float *in, float *parts, unsigned *done, float *total)
{
    if (threadIdx.x)
        return;
    parts[blockIdx.x] = in[blockIdx.x];
    cuda::atomic_ref<unsigned, cuda::thread_scope_device> counter(*done);
    if (counter.fetch_add(1) == gridDim.x - 1)
        add_up(parts, total);
}

// The ticket picks a job, and each block reads only its own sum.
__global__ void work_queue(const float *in, float *parts, unsigned *next, float *)
{
    if (threadIdx.x)
        return;
    parts[blockIdx.x] = 0;
    for (unsigned job = atomicAdd(next, 1); job < 100; job = atomicAdd(next, 1))
        parts[blockIdx.x] += in[job];
}

// The ticket is a free slot, for a copy of the block's own item.
__global__ void appends_copy(float2 *items, unsigned *count)
{
    if (threadIdx.x)
        return;
    items[blockIdx.x].y = 1;
    unsigned slot = atomicAdd(count, 1);
    if (slot < 100)
        items[100 + slot].x = items[blockIdx.x].x;
}

__global__ void unlocks_without_fence(const float *in, float *total, int *lock)
{
    if (threadIdx.x)
        return;
    while (atomicCAS(lock, 0, 1)) {
    }
    *total += in[blockIdx.x];
    atomicExch(lock, 0); // expect: sync-global-race "before the write to 'total'"
}

__global__ void unlocks(const float *in, float *total, int *lock)
{
    if (threadIdx.x)
        return;
    while (atomicCAS(lock, 0, 1)) {
    }
    *total += in[blockIdx.x];
    __threadfence();
    atomicExch(lock, 0);
}

// The word that is polled is the data.
__global__ void looks_back(const float *in, float *out, volatile int *sums)
{
    if (threadIdx.x)
        return;
    int before = 1;
    while (blockIdx.x && !(before = sums[blockIdx.x - 1])) {
    }
    out[blockIdx.x] = before;
    sums[blockIdx.x] = before + (in[blockIdx.x] > 0);
}

__device__ void meet(unsigned *arrived)
{
    if (threadIdx.x == 0) {
        __threadfence();
        atomicAdd(arrived, 1);
        while (atomicAdd(arrived, 0) < gridDim.x) {
        }
    }
    __syncthreads();
}

__global__ void meets_before_its_threads_are_done(float *cells, float *out, unsigned *arrived)
{
    cells[blockIdx.x * blockDim.x + threadIdx.x] = threadIdx.x;
    meet(arrived); // expect: sync-global-race "may still be writing 'cells'"
    out[blockIdx.x * blockDim.x + threadIdx.x] = cells[threadIdx.x];
}

__global__ void meets(float *cells, float *out, unsigned *arrived)
{
    cells[blockIdx.x * blockDim.x + threadIdx.x] = threadIdx.x;
    __syncthreads();
    if (threadIdx.x == 0) {
        __threadfence();
        atomicAdd(arrived, 1);
        while (atomicAdd(arrived, 0) < gridDim.x) {
        }
    }
    __syncthreads();
    out[blockIdx.x * blockDim.x + threadIdx.x] = cells[threadIdx.x];
}

void launch(float *in, float *parts, unsigned *counter, float *total, int *lock)
{
    last_block_without_fence<<<8, 32>>>(in, parts, counter, total);
    last_block<<<8, 32>>>(in, parts, counter, total);
    last_block_that_releases<<<8, 32>>>(in, parts, counter, total);
    work_queue<<<8, 32>>>(in, parts, counter, total);
    unlocks_without_fence<<<8, 32>>>(in, total, lock);
    unlocks<<<8, 32>>>(in, total, lock);
    looks_back<<<8, 32>>>(in, parts, lock);
    meets_before_its_threads_are_done<<<8, 128>>>(in, parts, counter);
    meets<<<8, 128>>>(in, parts, counter);
}
