#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <vector>

__global__ void blur(float *image) { image[threadIdx.x] *= 0.5f; }

int main()
{

    clock_t start = clock();
    float *d;
    cudaMalloc(&d, 1024);
    blur<<<1, 256>>>(d);
    cudaDeviceSynchronize();
    printf("%ld\n", clock() - start);
}
