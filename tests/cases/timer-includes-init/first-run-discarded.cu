#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <vector>

__global__ void blur(float *image) { image[threadIdx.x] *= 0.5f; }

static void process()
{
    float *d;
    cudaMalloc(&d, 1024);
    blur<<<1, 256>>>(d);
    cudaDeviceSynchronize();
}

int main()
{
    for (int run = 0; run < 5; run++) {
        clock_t start = clock();
        process();
        clock_t spent = clock() - start;
        if (run > 0)
            printf("%ld\n", spent);
    }
}
