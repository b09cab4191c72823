#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <vector>

__global__ void blur(float *image) { image[threadIdx.x] *= 0.5f; }

int main()
{
    cudaSetDeviceFlags(cudaDeviceScheduleBlockingSync);
    float *d;
    cudaMalloc(&d, 1024);
    blur<<<1, 256>>>(d);
    cudaDeviceSynchronize();
    clock_t start = clock();
    std::vector<float> host(1 << 20);
    printf("%ld\n", clock() - start);
}
