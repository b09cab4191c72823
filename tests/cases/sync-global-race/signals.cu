// A thread tells others that its block is done.
__global__ void raises_flag_early(float *packet, volatile int *ready)
{
    packet[blockIdx.x * 128 + threadIdx.x] = threadIdx.x;
    __threadfence_system();
    if (threadIdx.x == 0)
        ready[blockIdx.x] = 1; // expect: sync-global-race "signals that its block is done"
}

__global__ void raises_flag_after_barrier(float *packet, volatile int *ready)
{
    packet[blockIdx.x * 128 + threadIdx.x] = threadIdx.x;
    __threadfence_system();
    __syncthreads();
    if (threadIdx.x == 0)
        ready[blockIdx.x] = 1;
}

__global__ void fences_after_barrier(float *packet, volatile int *ready)
{
    packet[blockIdx.x * 128 + threadIdx.x] = threadIdx.x;
    __syncthreads();
    __threadfence_system();
    if (threadIdx.x == 0)
        ready[blockIdx.x] = 1;
}

__global__ void each_warp_signals(float *packet, volatile int *ready)
{
    packet[blockIdx.x * 128 + threadIdx.x] = threadIdx.x;
    __threadfence_system();
    __syncwarp();
    for (int warp = 0; warp < 4; warp++)
        if (threadIdx.x == 32 * warp)
            ready[4 * blockIdx.x + warp] = 1;
}

__global__ void signals_its_own_result(float *packet, volatile int *ready)
{
    packet[blockIdx.x * 128 + threadIdx.x] = threadIdx.x;
    if (threadIdx.x == 0) {
        __threadfence_system();
        ready[blockIdx.x] = 1;
    }
}

__global__ void clamps_growing_count(int *count, int *finished)
{
    if (threadIdx.x % 32 == 0)
        atomicAdd(count, 32);
    if (threadIdx.x == 0 && atomicAdd(finished, 1) >= 0) // expect: sync-global-race "signals that its block is done"
        atomicMin(count, 1000);
}

__global__ void adds_once_more(int *count, int *finished)
{
    if (threadIdx.x % 32 == 0)
        atomicAdd(count, 32);
    if (threadIdx.x == 0 && atomicAdd(finished, 1) >= 0)
        atomicAdd(count, 1000);
}

__global__ void waits_alone(const float *packet, volatile int *ready, float *out)
{
    if (threadIdx.x == 0)
        while (!*ready) {
        }
    __threadfence();
    out[blockIdx.x * 128 + threadIdx.x] = packet[threadIdx.x]; // expect: sync-global-race "still waiting"
}

__global__ void waits_for_the_block(const float *packet, volatile int *ready, float *out)
{
    if (threadIdx.x == 0)
        while (!*ready) {
        }
    __syncthreads();
    out[blockIdx.x * 128 + threadIdx.x] = packet[threadIdx.x];
}

__global__ void locks_for_itself(const float *packet, int *lock, float *out)
{
    if (threadIdx.x == 0) {
        while (atomicCAS(lock, 0, 1)) {
        }
        lock[1]++;
        __threadfence();
        atomicExch(lock, 0);
    }
    out[blockIdx.x * 128 + threadIdx.x] = packet[threadIdx.x];
}

void launch(float *packet, int *ready, int *count, float *out)
{
    waits_alone<<<8, 128>>>(packet, ready, out);
    waits_for_the_block<<<8, 128>>>(packet, ready, out);
    locks_for_itself<<<8, 128>>>(packet, ready, out);
    raises_flag_early<<<8, 128>>>(packet, ready);
    raises_flag_after_barrier<<<8, 128>>>(packet, ready);
    fences_after_barrier<<<8, 128>>>(packet, ready);
    each_warp_signals<<<8, 128>>>(packet, ready);
    signals_its_own_result<<<8, 128>>>(packet, ready);
    clamps_growing_count<<<8, 128>>>(count, ready);
    adds_once_more<<<8, 128>>>(count, ready);
}
