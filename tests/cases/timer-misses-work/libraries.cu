#include <cstdio>
#include <ctime>
#include <cublas_v2.h>
#include <cufft.h>
#include <curand.h>

#define TIMED(...)                          \
    do {                                    \
        clock_t start = clock();            \
        __VA_ARGS__;                        \
        printf("%ld\n", clock() - start);   \
    } while (0)

void blas(float *x, float *y, float *on_device)
{
    cublasHandle_t handle;
    cublasCreate(&handle);
    float one = 1, result;
    TIMED(cublasSaxpy(handle, 1024, &one, x, 1, y, 1)); // expect: timer-misses-work "cublasSaxpy"
    cudaDeviceSynchronize();
    TIMED(cublasSdot(handle, 1024, x, 1, y, 1, &result));
    TIMED(cublasSscal(handle, 1024, &one, x, 1); cublasGetVector(1, 4, x, 1, &result, 1));
    cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE);
    TIMED(cublasSnrm2(handle, 1024, x, 1, on_device)); // expect: timer-misses-work
}

void blas_in_a_stream(float *x)
{
    cublasHandle_t handle;
    cudaStream_t stream;
    cublasCreate(&handle);
    cudaStreamCreate(&stream);
    float two = 2;
    TIMED(cublasSscal(handle, 1024, &two, x, 1); cudaStreamSynchronize(stream)); // expect: timer-misses-work
    cublasSetStream(handle, stream);
    TIMED(cublasSscal(handle, 1024, &two, x, 1); cudaStreamSynchronize(stream));
}

void handle_from_the_caller(cublasHandle_t handle, cudaStream_t stream, float *x)
{
    float two = 2;
    TIMED(cublasSscal(handle, 1024, &two, x, 1); cudaStreamSynchronize(stream));
}

void fourier(cufftComplex *signal)
{
    cufftHandle plan;
    TIMED(cufftPlan1d(&plan, 1024, CUFFT_C2C, 1));
    TIMED(cufftExecC2C(plan, signal, signal, CUFFT_FORWARD)); // expect: timer-misses-work
}

void random_numbers(float *d, float *h)
{
    curandGenerator_t gpu, cpu;
    curandCreateGenerator(&gpu, CURAND_RNG_PSEUDO_DEFAULT);
    curandCreateGeneratorHost(&cpu, CURAND_RNG_PSEUDO_DEFAULT);
    TIMED(curandGenerateUniform(cpu, h, 1024));
    TIMED(curandGenerateUniform(gpu, d, 1024)); // expect: timer-misses-work
}
