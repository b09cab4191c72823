#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <vector>

__global__ void blur(float *image) { image[threadIdx.x] *= 0.5f; }

int main()
{
    cudaEvent_t done;
    cudaEventCreateWithFlags(&done, cudaEventBlockingSync);
    clock_t start = clock();
    blur<<<1, 256>>>(nullptr);
    cudaEventRecord(done);
    cudaEventSynchronize(done);
    printf("%ld\n", clock() - start); // expect: timer-cpu-clock
}
