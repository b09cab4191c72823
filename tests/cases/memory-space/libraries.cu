// Pointers that a library follows on the other side.
#include <cublas_v2.h>
#include <execution>
#include <numeric>
#include <thrust/device_ptr.h>
#include <thrust/execution_policy.h>
#include <thrust/sort.h>
#include <vector>

void host_vector_for_cublas(cublasHandle_t blas, float *d, int n)
{
    std::vector<float> x(n);
    const float alpha = 2;
    cublasSaxpy(blas, n, &alpha, x.data(), 1, d, 1); // expect: memory-space "cublasSaxpy uses 'x', which is pageable"
}

void host_algorithm_on_the_device(int n)
{
    float *d;
    cudaMalloc(&d, n * sizeof(float));
    thrust::sort(d, d + n); // expect: memory-space "the host reads 'd'"
}

void scalars_and_copies(cublasHandle_t blas, float *d, int n)
{
    std::vector<float> x(n);
    float alpha = 2, result;
    cublasSetVector(n, sizeof(float), x.data(), 1, d, 1);
    cublasSscal(blas, n, &alpha, d, 1);
    cublasSdot(blas, n, d, 1, d, 1, &result);
}

void device_algorithms(int n)
{
    float *d;
    cudaMalloc(&d, n * sizeof(float));
    thrust::sort(thrust::device, d, d + n);
    thrust::device_ptr<float> first(d);
    thrust::sort(first, first + n);
}

float offloaded_by_the_compiler(int n)
{
    float *d;
    cudaMalloc(&d, n * sizeof(float));
    cudaMemset(d, 0, n * sizeof(float));
    return std::reduce(std::execution::par_unseq, d, d + n, 0.0f);
}
