// These cuBLASLt calls queue nothing.
#include <cublasLt.h>
#include <cstdio>
#include <chrono>

int main()
{
    const int n = 1 << 20;
    cudaFree(0);
    int major;
    auto start = std::chrono::steady_clock::now();
    cublasLtGetProperty(MAJOR_VERSION, &major);
    cublasLtHeuristicsCacheSetCapacity(1024);
    auto stop = std::chrono::steady_clock::now();
    printf("%f\n", std::chrono::duration<double>(stop - start).count());
}
