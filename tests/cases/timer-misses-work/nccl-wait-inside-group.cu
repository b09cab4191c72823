// Inside a group nothing is queued before ncclGroupEnd, so this wait covers nothing.
#include <nccl.h>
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
    float *d;
    cudaMalloc(&d, n * sizeof(float));
    ncclUniqueId id;
    ncclComm_t comm;
    ncclGetUniqueId(&id);
    ncclCommInitRank(&comm, 1, id, 0);
    cudaStream_t s;
    cudaStreamCreate(&s);
    auto start = std::chrono::steady_clock::now();
    ncclGroupStart();
    ncclAllReduce(d, d, n, ncclFloat, ncclSum, comm, s);
    cudaStreamSynchronize(s);
    ncclGroupEnd();
    auto stop = std::chrono::steady_clock::now(); // expect: timer-misses-work
    printf("%f\n", std::chrono::duration<double>(stop - start).count());
    cudaDeviceSynchronize();
}
