// Device functions that no kernel in sight calls, as a library's header has them.
template <class T> __device__ T first_of_each_warp(T value) // gap: its arguments are not known
{
    __shared__ T firsts[32];
    if (threadIdx.x % 32 == 0)
        firsts[threadIdx.x / 32] = value;
    return threadIdx.x < blockDim.x / 32 ? firsts[threadIdx.x] : T(0); // expect: sync-shared-barrier
}

__device__ float with_barrier(float value) // gap: its arguments are not known
{
    __shared__ float firsts[32];
    if (threadIdx.x % 32 == 0)
        firsts[threadIdx.x / 32] = value;
    __syncthreads();
    return threadIdx.x < blockDim.x / 32 ? firsts[threadIdx.x] : 0;
}

// Each thread may pass an index and a pointer of its own.
__device__ float by_arguments(float *row, int slot, float value) // gap: its arguments are not known
{
    __shared__ float slots[1024];
    slots[slot] = value;
    row[0] = threadIdx.x;
    return slots[slot] + row[1];
}

// The caller passes one flag for the whole block.
__device__ float writes_or_reads(bool writes, float value) // gap: its arguments are not known
{
    __shared__ float kept[1024];
    if (writes)
        kept[threadIdx.x] = value;
    if (!writes)
        value = kept[threadIdx.x ^ 32];
    return value * 2;
}

// It is meant for one thread.
__device__ int next_number() // gap: its arguments are not known
{
    __shared__ int numbers[32];
    return numbers[threadIdx.x / 32]++;
}
