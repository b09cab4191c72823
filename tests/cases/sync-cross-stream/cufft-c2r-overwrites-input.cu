// An out-of-place complex-to-real transform overwrites its input.
#include <cufft.h>
#include <cstdio>

int main()
{
    const int n = 1 << 20;
    cufftComplex *in, *h;
    float *out;
    cudaMalloc(&in, n * sizeof *in);
    cudaMalloc(&out, n * sizeof *out);
    cudaMallocHost(&h, n * sizeof *h);
    cudaStream_t s1, s2;
    cudaStreamCreate(&s1);
    cudaStreamCreate(&s2);
    cufftHandle plan;
    cufftPlan1d(&plan, n, CUFFT_C2R, 1);
    cufftSetStream(plan, s1);
    cufftExecC2R(plan, in, out);
    cudaMemcpyAsync(h, in, n * sizeof *h, cudaMemcpyDeviceToHost, s2); // expect: sync-cross-stream
    cudaDeviceSynchronize();
    printf("%f\n", h[0].x);
}
