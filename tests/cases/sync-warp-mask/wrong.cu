// Masks that disagree with the lanes that call.

__global__ void source_is_elsewhere(float *v, float *w, int n)
{
    int lane = threadIdx.x % 32;
    float x = v[threadIdx.x];
    if (lane < 16)
        x += __shfl_down_sync(0xffff, x, 16); // expect: sync-warp-mask "error: "
    w[threadIdx.x] = x;
}

__global__ void source_has_exited(float *v, float *w, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    float x = v[i];
    for (int step = 16; step; step /= 2)
        x += __shfl_down_sync(~0u, x, step); // expect: sync-warp-mask "warning: "
    if (threadIdx.x % 32 == 0)
        atomicAdd(w, x);
}

__global__ void named_lanes_wait_elsewhere(float *v, float *w, int n)
{
    int lane = threadIdx.x % 32;
    float x = v[threadIdx.x];
    if (lane < 16)
        x = __any_sync(~0u, x > 0); // expect: sync-warp-mask "does not reach"
    __syncthreads();
    w[threadIdx.x] = x;
}

__global__ void named_lanes_exit(float *v, float *w, int n)
{
    int lane = threadIdx.x % 32;
    float x = v[threadIdx.x];
    if (lane < 16)
        w[threadIdx.x] = __shfl_xor_sync(~0u, x, 1); // pedantic: sync-warp-mask
}

__global__ void caller_is_left_out(float *v, float *w, int n)
{
    __syncwarp(0xffff); // expect: sync-warp-mask "leaves out thread 16"
}

void launch(float *v, float *w, int *k, int n, int m)
{
    source_is_elsewhere<<<1, 64>>>(v, w, n);
    source_has_exited<<<(n + 255) / 256, 256>>>(v, w, n);
    named_lanes_wait_elsewhere<<<1, 64>>>(v, w, n);
    named_lanes_exit<<<1, 64>>>(v, w, n);
    caller_is_left_out<<<1, 64>>>(v, w, n);
}
