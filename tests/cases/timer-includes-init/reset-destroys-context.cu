// cudaDeviceReset destroys the context, so the timed cudaMalloc makes a new one.
#include <cstdio>
#include <chrono>
#include <vector>

__global__ void scale(float *v, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] = 2 * v[i] + 1;
}

int main()
{
    const int n = 1 << 20;
    float *d;
    std::vector<float> h(n);
    for (int i = 0; i < n; i++) h[i] = i;
    cudaFree(0);
    cudaDeviceReset();
    auto start = std::chrono::steady_clock::now(); // expect: timer-includes-init
    cudaMalloc(&d, n * sizeof(float));
    cudaMemcpy(d, h.data(), n * sizeof(float), cudaMemcpyHostToDevice);
    scale<<<n / 256, 256>>>(d, n);
    cudaDeviceSynchronize();
    auto stop = std::chrono::steady_clock::now();
    printf("GPU time %f\n", std::chrono::duration<double>(stop - start).count());
}
