// The findings are the same with the toolkit's headers and with the built-in ones.
#include <chrono>
#include <cooperative_groups.h>
#include <cstdio>
#include <cublas_v2.h>
#include <cuda/atomic>
#include <cuda/barrier>
#include <cusolverDn.h>

__global__ void count(int *total, const int *values)
{
    __shared__ int staged[256];
    __shared__ cuda::barrier<cuda::thread_scope_block> ready;
    if (threadIdx.x == 0)
        init(&ready, blockDim.x);
    __syncthreads();
    staged[threadIdx.x] = values[blockIdx.x * blockDim.x + threadIdx.x];
    ready.arrive_and_wait();
    cuda::atomic_ref<int, cuda::thread_scope_device>(*total).fetch_add(staged[255 - threadIdx.x]);
}

const char *explain(cusolverStatus_t status)
{
    switch (status) {
    case CUSOLVER_STATUS_NOT_INITIALIZED:
    case CUSOLVER_STATUS_ALLOC_FAILED:
        return "no handle";
    default:
        return "";
    }
}

void measure(float *matrix, float *vector, int n)
{
    int size, cache;
    cusolverDnHandle_t solver;
    cublasHandle_t blas;
    cublasCreate(&blas);
    puts(explain(cusolverDnCreate(&solver)));
    cudaDeviceGetAttribute(&cache, cudaDevAttrMaxPersistingL2CacheSize, 0);
    cusolverEigMode_t mode = CUSOLVER_EIG_MODE_VECTOR;
    puts(explain(cusolverDnSsyevd_bufferSize(solver, mode, CUBLAS_FILL_MODE_LOWER, n, matrix, n, vector, &size)));
    auto start = std::chrono::steady_clock::now();
    if (cublasStpmv(blas, CUBLAS_FILL_MODE_LOWER, CUBLAS_OP_N, CUBLAS_DIAG_UNIT, n, matrix, vector, 1) != CUBLAS_STATUS_SUCCESS)
        cudaDeviceSynchronize();
    printf("%ld\n", (long)(std::chrono::steady_clock::now() - start).count()); // expect: timer-misses-work "cublasStpmv"
}
