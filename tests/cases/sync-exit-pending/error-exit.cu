#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <vector>

__global__ void blur(float *image) { image[threadIdx.x] *= 0.5f; }
__global__ void greet() { printf("hello\n"); }

int main()
{
    greet<<<1, 4>>>();
    if (rand())
        return 1;
    cudaDeviceSynchronize();
}
