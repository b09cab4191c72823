// The only timed call is the first GEMM of the process, which loads cuBLAS's kernels.
#include <cstdio>
#include <cublas_v2.h>
int main()
{
    const int n = 64;
    const float one = 1, zero = 0;
    float *a, *c;
    cudaMalloc(&a, n * n * sizeof(float));
    cudaMalloc(&c, n * n * sizeof(float));
    cudaMemset(a, 0, n * n * sizeof(float));
    cublasHandle_t blas;
    cublasCreate(&blas);
    cudaEvent_t from, to;
    cudaEventCreate(&from);
    cudaEventCreate(&to);
    cudaEventRecord(from);
    cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, a, n, a, n, &zero, c, n); // expect: timer-includes-init
    cudaEventRecord(to);
    cudaEventSynchronize(to);
    float took;
    cudaEventElapsedTime(&took, from, to);
    printf("gemm: %f ms\n", took);
}
