#include <cstdio>
#include <ctime>

__device__ int total;
__global__ void count() { atomicAdd(&total, 1); }

int main()
{
    clock_t start = clock(); // expect: timer-includes-init "kernel 'count'"
    count<<<64, 256>>>();
    cudaDeviceSynchronize();
    printf("%ld\n", clock() - start);
}
