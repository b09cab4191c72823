// cudaEventElapsedTime needs both events to be complete.
#include <cstdio>

__global__ void scale(float *v, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] = 2 * v[i] + 1;
}

int main()
{
    const int n = 1 << 20;
    float *d, ms = 0;
    cudaMalloc(&d, n * sizeof(float));
    cudaStream_t s1, s2;
    cudaStreamCreate(&s1);
    cudaStreamCreate(&s2);
    cudaEvent_t a, b;
    cudaEventCreate(&a);
    cudaEventCreate(&b);
    scale<<<n / 256, 256, 0, s1>>>(d, n);
    cudaEventRecord(a, s1);
    cudaEventRecord(b, s2);
    cudaEventSynchronize(b);
    cudaEventElapsedTime(&ms, a, b); // expect: sync-event-elapsed
    printf("%f\n", ms);
    cudaDeviceSynchronize();
}
