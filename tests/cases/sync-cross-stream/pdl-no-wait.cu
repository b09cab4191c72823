// With programmatic stream serialization the second kernel may start early, and it never calls cudaGridDependencySynchronize.
#include <cstdio>
#include <chrono>
#include <vector>

__global__ void scale(float *v, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] = 2 * v[i] + 1;
}

__global__ void produce(float *v)
{
#if __CUDA_ARCH__ >= 900
    cudaTriggerProgrammaticLaunchCompletion();
#endif
    v[blockIdx.x * blockDim.x + threadIdx.x] = 1;
}

int main()
{
    const int n = 1 << 20;
    float *d;
    cudaMalloc(&d, n * sizeof(float));
    cudaStream_t s;
    cudaStreamCreate(&s);
    cudaLaunchAttribute attribute = {};
    attribute.id = cudaLaunchAttributeProgrammaticStreamSerialization;
    attribute.val.programmaticStreamSerializationAllowed = 1;
    cudaLaunchConfig_t config = {dim3(n / 256), dim3(256), 0, s, &attribute, 1};
    produce<<<n / 256, 256, 0, s>>>(d);
    cudaLaunchKernelEx(&config, scale, d, n); // expect: sync-cross-stream
    cudaDeviceSynchronize();
}
