// flags: --extend-select pitch
#include <cstdlib>

#define UP cudaMemcpyHostToDevice
#define DOWN cudaMemcpyDeviceToHost

void constants(float *host, float4 *device, float *other)
{
    cudaMemcpy2D(host, sizeof(float), device, sizeof(float4), sizeof(float), 1000000, DOWN); // expect: pitch-narrow-copy "1000000 rows of 4 bytes"
    cudaMemcpy2DAsync(device, 16, host, 12, 12, 1920 * 1080, UP); // expect: pitch-narrow-copy
    cudaMemcpy2D(other, sizeof(float), device, sizeof(float4), sizeof(float), 1000000, cudaMemcpyDeviceToDevice);
    cudaMemcpy2D(host, sizeof(float), device, 4096, sizeof(float), 1024, DOWN);
    cudaMemcpy2D(host, 256, device, 512, 256, 1000000, DOWN);
    cudaMemset2D(device, 16, 0, 4, 1000000);
}

void unknown_count(float *host, float4 *device, int n)
{
    cudaMemcpy2D(host, sizeof(float), device, sizeof(float4), sizeof(float), n, DOWN);
}

void face_of_a_volume(double *host, cudaPitchedPtr device)
{
    cudaMemcpy3DParms job = {};
    job.srcPtr = device;
    job.dstPtr = make_cudaPitchedPtr(host, sizeof(double), 1, 512);
    job.extent = make_cudaExtent(sizeof(double), 512, 512);
    job.kind = DOWN;
    cudaMemcpy3D(&job); // expect: pitch-narrow-copy "262144 rows"
}

int main(int argc, char **argv)
{
    int n = argc > 1 ? atoi(argv[1]) : 1 << 20;
    short *host = new short[n], *device;
    cudaMalloc(&device, 2 * n * sizeof(short));
    cudaMemcpy2D(device, 2 * sizeof(short), host, sizeof(short), sizeof(short), n, cudaMemcpyDefault); // expect: pitch-narrow-copy
}
