// partly analysed
// Only the device's branch of a function for both sides is read, so a call from the host may have waited.
#include <chrono>
#include <cstdio>

__host__ __device__ void wait_for_all()
{
#ifdef __CUDA_ARCH__
    __syncthreads();
#else
    cudaDeviceSynchronize();
#endif
}

__global__ void fill(float *values)
{
    values[blockIdx.x * blockDim.x + threadIdx.x] = 1;
}

void measure(float *values)
{
    auto start = std::chrono::steady_clock::now();
    fill<<<64, 256>>>(values);
    wait_for_all(); // gap: may or may not wait
    printf("%ld\n", (long)(std::chrono::steady_clock::now() - start).count());
}
