// overhead LAUNCHES MICROSECONDS times that many kernels of that length, each with a timer and a wait of its own.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <vector>

using Clock = std::chrono::steady_clock;
using Milliseconds = std::chrono::duration<double, std::milli>;

__device__ unsigned long long gpu_time()
{
    unsigned long long nanoseconds;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(nanoseconds));
    return nanoseconds;
}

__global__ void spin(int microseconds)
{
    for (unsigned long long end = gpu_time() + 1000ULL * microseconds; gpu_time() < end;)
        continue;
}

int main(int, char **arguments)
{
    std::vector<double> readings(std::atoi(arguments[1]));
    int microseconds = std::atoi(arguments[2]);
    spin<<<1, 1>>>(0);
    cudaDeviceSynchronize();

    auto begin = Clock::now();
    for (double &reading : readings) {
        auto start = Clock::now();
        spin<<<1, 1>>>(microseconds);
        cudaDeviceSynchronize();
        reading = Milliseconds(Clock::now() - start).count();
    }
    double total = Milliseconds(Clock::now() - begin).count();
    std::sort(readings.begin(), readings.end());
    std::printf("%.1f ms in all, median %.4f ms\n", total, readings[readings.size() / 2]);
}
