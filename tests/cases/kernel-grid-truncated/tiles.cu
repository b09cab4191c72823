// A kernel that works in tiles, with no guard, is meant for sizes that divide.
#include <cstdlib>

__global__ void reverse_tiles(float *v)
{
    __shared__ float tile[256];
    tile[threadIdx.x] = threadIdx.x;
    __syncthreads();
    v[blockIdx.x * 256 + threadIdx.x] = tile[255 - threadIdx.x];
}

int main(int, char **argv)
{
    int n = atoi(argv[1]);
    float *chosen, *fixed;
    cudaMalloc(&chosen, n * sizeof(float));
    cudaMalloc(&fixed, 1000 * sizeof(float));
    reverse_tiles<<<n / 256, 256>>>(chosen); // pedantic: kernel-grid-truncated
    reverse_tiles<<<1000 / 256, 256>>>(fixed); // expect: kernel-grid-truncated "covers only 768 of 1000"
}
