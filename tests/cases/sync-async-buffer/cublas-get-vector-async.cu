// cublasGetVectorAsync is an asynchronous copy in the given stream.
#include <cublas_v2.h>
#include <cstdio>

__global__ void scale(float *v, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] = 2 * v[i] + 1;
}

int main()
{
    const int n = 1 << 20;
    float *d, *h;
    cudaMalloc(&d, n * sizeof(float));
    cudaMallocHost(&h, n * sizeof(float));
    cudaStream_t s;
    cudaStreamCreate(&s);
    scale<<<n / 256, 256, 0, s>>>(d, n);
    cublasGetVectorAsync(n, sizeof(float), d, 1, h, 1, s);
    printf("%f\n", h[0]); // expect: sync-async-buffer
    cudaDeviceSynchronize();
}
