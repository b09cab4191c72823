// Threads that meet in global memory.

__global__ void stencil_in_place(float *v, float *w, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i > 0 && i < n - 1)
        v[i] = v[i - 1] + v[i + 1]; // expect: sync-global-race "error: race on 'v'"
}

__global__ void same_buffer_twice(float *v, float *w, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n - 1)
        w[i] = v[i + 1];
}

__global__ void plain_sum(float *v, float *w, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        *w += v[i]; // expect: sync-global-race
}

__global__ void sum_of_blocks(float *v, float *w, int n)
{
    if (threadIdx.x == 0)
        *w += v[blockIdx.x]; // expect: sync-global-race "of block 1"
}

__global__ void reset_by_one_block(float *v, float *w, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i == 0)
        *w = 0;
    __syncthreads();
    atomicAdd(w, v[i]); // expect: sync-global-race
}

__global__ void two_phases(float *v, float *w, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    w[i] = 2 * v[i]; // expect: sync-global-race
    __syncthreads();
    v[i] = w[(i + 256) % 16384];
}

__global__ void last_writer_wins(float *v, float *w, int n)
{
    *w = threadIdx.x; // expect: sync-global-race
}

__global__ void signs_off_early(unsigned *bins, unsigned *finished, float *out)
{
    atomicAdd(&bins[threadIdx.x], 1u);
    __threadfence();
    if (threadIdx.x == 0 && atomicInc(finished, gridDim.x) == gridDim.x - 1) // expect: sync-global-race "signals that its block is done"
        *out = bins[100];
}

__global__ void never_launched(float *v, float *w, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i > 0)
        v[i] += v[i - 1]; // expect: sync-global-race
}

void launch(float *v, float *w, int *k, int n, int m)
{
    stencil_in_place<<<(n + 255) / 256, 256>>>(v, w, n);
    same_buffer_twice<<<(n + 255) / 256, 256>>>(v, v, n); // expect: sync-global-race "passed twice"
    plain_sum<<<(n + 255) / 256, 256>>>(v, w, n);
    sum_of_blocks<<<64, 256>>>(v, w, n);
    reset_by_one_block<<<64, 256>>>(v, w, n);
    two_phases<<<64, 256>>>(v, w, n);
    last_writer_wins<<<1, 256>>>(v, w, n);
    signs_off_early<<<64, 256>>>((unsigned *)k, (unsigned *)w, v);
}
