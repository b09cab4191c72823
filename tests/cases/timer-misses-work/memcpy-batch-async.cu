// cudaMemcpyBatchAsync only queues its copies.
#include <cstdio>
#include <chrono>

__global__ void scale(float *v, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] = 2 * v[i] + 1;
}

int main()
{
    const int n = 1 << 20;
    float *a, *b;
    cudaMalloc(&a, n * sizeof(float));
    cudaMalloc(&b, n * sizeof(float));
    cudaStream_t s;
    cudaStreamCreate(&s);
    void *to[] = {b};
    const void *from[] = {a};
    size_t sizes[] = {n * sizeof(float)}, first = 0;
    cudaMemcpyAttributes attributes = {};
    attributes.srcAccessOrder = cudaMemcpySrcAccessOrderStream;
    auto start = std::chrono::steady_clock::now();
    scale<<<n / 256, 256, 0, s>>>(a, n);
    cudaMemcpyBatchAsync(to, from, sizes, 1, &attributes, &first, 1, s);
    auto stop = std::chrono::steady_clock::now(); // expect: timer-misses-work
    printf("%f\n", std::chrono::duration<double>(stop - start).count());
    cudaDeviceSynchronize();
}
