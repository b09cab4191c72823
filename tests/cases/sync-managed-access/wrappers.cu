#include <algorithm>
#include <cassert>
#include <cublas_v2.h>
#include <iostream>
#include <memory>
#include <vector>

__global__ void fill(float *v, int n)
{
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x)
        v[i] = i;
}

template <class F> __global__ void for_each(int n, F body)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        body(i);
}

template <class T> struct ManagedAllocator {
    using value_type = T;
    T *allocate(size_t n)
    {
        T *p;
        cudaMallocManaged(&p, n * sizeof(T));
        return p;
    }
    void deallocate(T *p, size_t) { cudaFree(p); }
};

struct Managed {
    void *operator new(size_t size)
    {
        void *p;
        cudaMallocManaged(&p, size);
        return p;
    }
    void operator delete(void *p) { cudaFree(p); }
};
struct Particle : Managed {
    float x, v;
};
__global__ void move(Particle *p) { p->x += p->v; }

void library_call(cublasHandle_t handle)
{
    float *x, two = 2;
    cudaMallocManaged(&x, 4096);
    cublasSscal(handle, 1024, &two, x, 1);
    std::cout << x[0]; // expect: sync-managed-access "cublasSscal"
}

void own_allocator()
{
    std::vector<float, ManagedAllocator<float>> v(1024);
    fill<<<4, 256>>>(v.data(), v.size());
    for (float x : v) // expect: sync-managed-access
        std::cout << x;
}

void own_operator_new()
{
    Particle *p = new Particle;
    move<<<1, 1>>>(p);
    assert(p->x > 0); // expect: sync-managed-access
}

void device_lambda(int n)
{
    float *x;
    cudaMallocManaged(&x, n * sizeof(float));
    for_each<<<(n + 127) / 128, 128>>>(n, [=] __device__(int i) { x[i] = i; });
    std::cout << *std::max_element(x, x + n); // expect: sync-managed-access
}

void convergence_flag(float *v)
{
    int *changed;
    cudaMallocManaged(&changed, sizeof(int));
    do {
        *changed = 0;
        for_each<<<4, 256>>>(1024, [=] __device__(int i) {
            if (v[i] > 1)
                *changed = 1;
        });
    } while (*changed); // expect: sync-managed-access
}

void deleting_waits()
{
    Particle *p = new Particle;
    move<<<1, 1>>>(p);
    delete p;
}

void container_dies_by_cuda_free()
{
    std::vector<float, ManagedAllocator<float>> v(1024);
    fill<<<4, 256>>>(v.data(), v.size());
    std::cout << v.size() << v.data();
}

void owner_with_a_deleter()
{
    float *raw;
    cudaMallocManaged(&raw, 4096);
    std::unique_ptr<float, cudaError_t (*)(void *)> owner(raw, cudaFree);
    fill<<<4, 256>>>(owner.get(), 1024);
}
