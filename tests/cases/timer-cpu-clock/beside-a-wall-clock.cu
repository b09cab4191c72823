#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <vector>

__global__ void blur(float *image) { image[threadIdx.x] *= 0.5f; }

int main()
{
    cudaSetDeviceFlags(cudaDeviceScheduleBlockingSync);
    time_t wall = time(NULL);
    clock_t start = clock();
    float *d;
    cudaMalloc(&d, 1024);
    blur<<<1, 256>>>(d);
    cudaDeviceSynchronize();
    printf("%ld\n", clock() - start);
    printf("%f\n", difftime(time(NULL), wall));
}
