#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <vector>

__global__ void blur(float *image) { image[threadIdx.x] *= 0.5f; }

int main()
{
    float *d;
    clock_t start = clock();
    cudaMalloc(&d, 1024);
    printf("%ld\n", clock() - start);
    blur<<<1, 256>>>(d);
}
