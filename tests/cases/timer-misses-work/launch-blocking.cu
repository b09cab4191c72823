#include <cstdio>
#include <cstdlib>
#include <ctime>

__global__ void blur(float *image) { image[threadIdx.x] *= 0.5f; }

int main()
{
    setenv("CUDA_LAUNCH_BLOCKING", "1", 1);
    clock_t start = clock();
    blur<<<1, 256>>>(nullptr);
    printf("%ld\n", clock() - start);
}
