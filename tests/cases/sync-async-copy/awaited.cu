// Copies that are over before their memory is used.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cuda_pipeline.h>
namespace cg = cooperative_groups;

__global__ void waits(float *v, float *w, int n)
{
    __shared__ float tile[2][256];
    int t = threadIdx.x;
    __pipeline_memcpy_async(&tile[0][t], &v[t], sizeof(float));
    __pipeline_commit();
    __pipeline_wait_prior(0);
    __syncthreads();
    w[t] = tile[0][255 - t];
}

__global__ void waits_for_all(float *v, float *w, int n)
{
    __shared__ float tile[2][256];
    int t = threadIdx.x;
    asm volatile("cp.async.ca.shared.global [%0], [%1], 4;" ::"r"((unsigned)__cvta_generic_to_shared(&tile[0][t])), "l"(v + t));
    asm volatile("cp.async.wait_all;");
    w[t] = tile[0][t];
}

__global__ void two_stages(float *v, float *w, int n)
{
    __shared__ float tile[2][256];
    int t = threadIdx.x;
    __pipeline_memcpy_async(&tile[0][t], &v[t], sizeof(float));
    __pipeline_commit();
    for (int s = 1; s < n; s++) {
        __pipeline_memcpy_async(&tile[s % 2][t], &v[s * 256 + t], sizeof(float));
        __pipeline_commit();
        __pipeline_wait_prior(1);
        __syncthreads();
        w[s * 256 + t] = tile[(s - 1) % 2][255 - t];
        __syncthreads();
    }
}

__global__ void works_on_the_other_half(float *v, float *w, int n)
{
    __shared__ float tile[2][256];
    int t = threadIdx.x;
    tile[1][t] = w[t];
    __pipeline_memcpy_async(&tile[0][t], &v[t], sizeof(float));
    __pipeline_commit();
    __syncthreads();
    w[t] = tile[1][255 - t];
    __pipeline_wait_prior(0);
}

__global__ void source_is_free_again(float *v, float *w, int n)
{
    __shared__ float tile[2][256];
    int t = threadIdx.x;
    tile[0][t] = v[t];
    __syncthreads();
    if (t == 0) {
        asm volatile("cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], 1024;" ::"l"(w), "r"((unsigned)__cvta_generic_to_shared(tile)));
        asm volatile("cp.async.bulk.commit_group;");
        asm volatile("cp.async.bulk.wait_group.read 0;");
    }
    __syncthreads();
    tile[0][t] = 0;
}

__global__ void by_the_group(float *v, float *w, int n)
{
    __shared__ float tile[2][256];
    int t = threadIdx.x;
    cg::thread_block block = cg::this_thread_block();
    cg::memcpy_async(block, tile[0], v, 256 * sizeof(float));
    cg::wait(block);
    w[t] = tile[0][255 - t];
}

void launch(float *v, float *w, int *k, int n, int m)
{
    waits<<<1, 256>>>(v, w, n);
    waits_for_all<<<1, 256>>>(v, w, n);
    two_stages<<<1, 256>>>(v, w, n);
    works_on_the_other_half<<<1, 256>>>(v, w, n);
    source_is_free_again<<<1, 256>>>(v, w, n);
    by_the_group<<<1, 256>>>(v, w, n);
}
