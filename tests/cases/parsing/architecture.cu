// Kernels are read as the device pass sees them, and host functions as the host pass does.
#include <chrono>
#include <cstdio>

__global__ void hidden(float *values, int n)
{
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 700
    for (int i = 0; i < n; i++) // expect: kernel-serial-loop
        values[i] *= 2;
#endif
}

__host__ __device__ int position()
{
#ifdef __CUDA_ARCH__
    return blockIdx.x * blockDim.x + threadIdx.x;
#else
    return 0;
#endif
}

__global__ void spread(float *values, int n)
{
    for (int i = position(); i < n; i += gridDim.x * blockDim.x)
        values[i] *= 2;
}

#ifndef __CUDA_ARCH__
void run(float *values)
{
    hidden<<<64, 256>>>(values, 1 << 20);
}
#endif

void measure(float *values)
{
    auto start = std::chrono::steady_clock::now();
    spread<<<64, 256>>>(values, 1 << 20);
#ifdef __CUDA_ARCH__
    __syncthreads();
#else
    cudaDeviceSynchronize();
#endif
    printf("%ld\n", (long)(std::chrono::steady_clock::now() - start).count());
}
