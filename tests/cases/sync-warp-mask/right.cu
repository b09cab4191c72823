// Masks that fit.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void whole_warp(float *v, float *w, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float x = i < n ? v[i] : 0;
    for (int step = 16; step; step /= 2)
        x += __shfl_down_sync(~0u, x, step);
    if (threadIdx.x % 32 == 0)
        atomicAdd(w, x);
}

__global__ void whole_warps_leave(float *v, float *w, int n)
{
    int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32;
    if (row >= n)
        return;
    float x = v[row * 32 + threadIdx.x % 32];
    for (int step = 16; step; step /= 2)
        x += __shfl_down_sync(~0u, x, step);
    if (threadIdx.x % 32 == 0)
        w[row] = x;
}

__global__ void half_a_warp(float *v, float *w, int n)
{
    int lane = threadIdx.x % 32;
    float x = v[threadIdx.x];
    if (lane < 16)
        x += __shfl_xor_sync(0xffff, x, 8);
    w[threadIdx.x] = x;
}

__global__ void stray_values_are_dropped(float *v, float *w, int n)
{
    int lane = threadIdx.x % 32;
    float x = v[threadIdx.x];
    if (lane < 16)
        for (int step = 8; step; step /= 2)
            x += __shfl_down_sync(0xffff, x, step);
    if (lane == 0)
        w[threadIdx.x / 32] = x;
}

__global__ void mask_from_a_ballot(float *v, float *w, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned mask = __ballot_sync(~0u, i < n);
    if (i < n)
        w[i] = __shfl_sync(mask, v[i], 0);
}

__global__ void active_lanes(float *v, float *w, int n)
{
    int lane = threadIdx.x % 32;
    float x = v[threadIdx.x];
    if (x > 0)
        w[threadIdx.x] = __ballot_sync(__activemask(), lane % 2);
}

__global__ void in_both_branches(float *v, float *w, int n)
{
    int lane = threadIdx.x % 32;
    float x = v[threadIdx.x];
    if (lane < 16) {
        w[threadIdx.x] = x;
        __syncwarp();
    } else {
        __syncwarp();
    }
}

__global__ void tiles(float *v, float *w, int n)
{
    int lane = threadIdx.x % 32;
    float x = v[threadIdx.x];
    auto tile = cg::tiled_partition<8>(cg::this_thread_block());
    if (lane < 8)
        w[threadIdx.x] = tile.shfl(x, 0);
}

void launch(float *v, float *w, int *k, int n, int m)
{
    whole_warp<<<(n + 255) / 256, 256>>>(v, w, n);
    whole_warps_leave<<<(n + 7) / 8, 256>>>(v, w, n);
    half_a_warp<<<1, 64>>>(v, w, n);
    stray_values_are_dropped<<<1, 64>>>(v, w, n);
    mask_from_a_ballot<<<(n + 255) / 256, 256>>>(v, w, n);
    active_lanes<<<1, 64>>>(v, w, n);
    in_both_branches<<<1, 64>>>(v, w, n);
    tiles<<<1, 64>>>(v, w, n);
}
