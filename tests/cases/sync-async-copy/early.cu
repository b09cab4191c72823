// Memory that is used while a copy is in flight.
#include <cuda_pipeline.h>

__global__ void no_wait(float *v, float *w, int n)
{
    __shared__ float tile[2][256];
    int t = threadIdx.x;
    __pipeline_memcpy_async(&tile[0][t], &v[t], sizeof(float));
    __pipeline_commit();
    __syncthreads();
    w[t] = tile[0][255 - t]; // expect: sync-async-copy "may still be writing"
}

__global__ void own_slot(float *v, float *w, int n)
{
    __shared__ float tile[2][256];
    int t = threadIdx.x;
    asm volatile("cp.async.ca.shared.global [%0], [%1], 4;" ::"r"((unsigned)__cvta_generic_to_shared(&tile[0][t])), "l"(v + t));
    w[t] = tile[0][t]; // expect: sync-async-copy
}

__global__ void one_group_too_many(float *v, float *w, int n)
{
    __shared__ float tile[2][256];
    int t = threadIdx.x;
    __pipeline_memcpy_async(&tile[0][t], &v[t], sizeof(float));
    __pipeline_commit();
    for (int s = 1; s < n; s++) {
        __pipeline_memcpy_async(&tile[s % 2][t], &v[s * 256 + t], sizeof(float));
        __pipeline_commit();
        __pipeline_wait_prior(2);
        __syncthreads();
        w[s * 256 + t] = tile[(s - 1) % 2][255 - t]; // expect: sync-async-copy
        __syncthreads();
    }
}

__global__ void source_reused(float *v, float *w, int n)
{
    __shared__ float tile[2][256];
    int t = threadIdx.x;
    tile[0][t] = v[t];
    __syncthreads();
    if (t == 0) {
        asm volatile("cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], 1024;" ::"l"(w), "r"((unsigned)__cvta_generic_to_shared(tile)));
        asm volatile("cp.async.bulk.commit_group;");
    }
    __syncthreads();
    tile[0][t] = 0; // expect: sync-async-copy "may still be reading"
}

void launch(float *v, float *w, int *k, int n, int m)
{
    no_wait<<<1, 256>>>(v, w, n);
    own_slot<<<1, 256>>>(v, w, n);
    one_group_too_many<<<1, 256>>>(v, w, n);
    source_reused<<<1, 256>>>(v, w, n);
}
