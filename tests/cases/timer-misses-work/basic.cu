#include <chrono>
#include <cstdio>

using Clock = std::chrono::steady_clock;
__global__ void blur(float *image) { image[threadIdx.x] *= 0.5f; }

void launch_only(float *image)
{
    auto start = Clock::now();
    blur<<<1, 256>>>(image);
    auto stop = Clock::now(); // expect: timer-misses-work "kernel 'blur'"
    printf("%ld\n", (long)(stop - start).count());
}

void waits_for_the_device(float *image)
{
    auto start = Clock::now();
    blur<<<1, 256>>>(image);
    cudaDeviceSynchronize();
    printf("%ld\n", (long)(Clock::now() - start).count());
}

void may_wait(float *image, bool wait)
{
    auto start = Clock::now();
    blur<<<1, 256>>>(image);
    if (wait)
        cudaDeviceSynchronize();
    printf("%ld\n", (long)(Clock::now() - start).count());
}
