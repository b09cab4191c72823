// CUDA 13: cuCtxCreate(&ctx, params, flags, device). The flags are the third argument.
#include <cuda.h>
#include <cstdio>
#include <ctime>

__global__ void scale(float *v, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] = 2 * v[i] + 1;
}

int main()
{
    const int n = 1 << 20;
    CUdevice device;
    CUcontext context;
    cuInit(0);
    cuDeviceGet(&device, 0);
    cuCtxCreate(&context, nullptr, CU_CTX_SCHED_BLOCKING_SYNC, device);
    float *d;
    cudaMalloc(&d, n * sizeof(float));
    clock_t start = clock();
    scale<<<n / 256, 256>>>(d, n);
    cuCtxSynchronize();
    clock_t stop = clock(); // expect: timer-cpu-clock
    printf("%f\n", (double)(stop - start) / CLOCKS_PER_SEC);
}
