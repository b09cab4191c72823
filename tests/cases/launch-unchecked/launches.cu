// Launches whose error is read, and is not.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

__global__ void scale(float *v, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        v[i] *= 2;
}

void check_errors();

void only_waits(float *d)
{
    scale<<<1, 32>>>(d, 32); // expect: launch-unchecked "nothing reads the error of this launch of kernel 'scale'"
    if (cudaDeviceSynchronize() != cudaSuccess)
        abort();
}

void checks_too_early(float *d)
{
    if (cudaGetLastError() != cudaSuccess)
        abort();
    scale<<<1, 32>>>(d, 32); // expect: launch-unchecked
}

cudaError_t one_check_for_two(float *d)
{
    scale<<<1, 32>>>(d, 32);
    scale<<<1, 32>>>(d + 32, 32);
    return cudaPeekAtLastError();
}

static void launch(float *d)
{
    scale<<<1, 32>>>(d, 32);
}

cudaError_t in_the_caller(float *d)
{
    launch(d);
    return cudaGetLastError();
}

void out_of_sight(float *d)
{
    scale<<<1, 32>>>(d, 32);
    check_errors();
}

cudaError_t by_its_status(float *d, int n)
{
    void *arguments[] = {&d, &n};
    return cudaLaunchKernel((void *)scale, 1, 32, arguments);
}
