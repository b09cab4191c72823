// With par_nosync, a copy within the device is only queued.
#include <thrust/device_vector.h>
#include <thrust/copy.h>
#include <thrust/sort.h>
#include <thrust/execution_policy.h>
#include <cstdio>
#include <chrono>

int main()
{
    const int n = 1 << 20;
    thrust::device_vector<float> a(n), b(n);
    cudaDeviceSynchronize();
    auto start = std::chrono::steady_clock::now();
    thrust::copy(thrust::cuda::par_nosync, a.begin(), a.end(), b.begin());
    auto stop = std::chrono::steady_clock::now(); // expect: timer-misses-work
    printf("%f\n", std::chrono::duration<double>(stop - start).count());
    cudaDeviceSynchronize();
}
