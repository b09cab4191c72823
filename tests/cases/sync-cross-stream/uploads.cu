// A blocking upload from pageable memory may return just before its data has arrived.
#include <cstdlib>

__global__ void scale(float *values)
{
    values[blockIdx.x * blockDim.x + threadIdx.x] *= 2;
}

int main()
{
    const size_t bytes = 1 << 22;
    float *host = (float *)calloc(bytes, 1), *first, *second;
    cudaMalloc(&first, bytes);
    cudaMalloc(&second, bytes);
    cudaStream_t stream;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);

    cudaMemcpy(first, host, bytes, cudaMemcpyHostToDevice);
    scale<<<4096, 256, 0, stream>>>(first); // expect: sync-cross-stream
    cudaDeviceSynchronize();

    cudaMemcpy(second, host, bytes, cudaMemcpyHostToDevice);
    scale<<<4096, 256, 0, stream>>>(first);
    cudaStreamSynchronize(stream);
    scale<<<4096, 256, 0, stream>>>(second);
    cudaStreamSynchronize(stream);
}
