// Releases by the wrong function, or at the wrong time.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

__global__ void scale(float *v, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        v[i] *= 2;
}

void wrong_functions(cudaArray *array)
{
    float *d, *pinned, *managed, *heap = (float *)malloc(128);
    cudaMalloc(&d, 128);
    cudaMallocHost(&pinned, 128);
    cudaMallocManaged(&managed, 128);
    cudaFree(pinned); // expect: memory-free "warning: cudaFree cannot release 'pinned', which is from cudaMallocHost"
    free(d); // expect: memory-free "error: free cannot release 'd'"
    delete[] managed; // expect: memory-free "delete cannot release 'managed'"
    cudaFree(heap); // expect: memory-free "is from malloc"
    cudaFree(array); // expect: memory-free "is a CUDA array"
}

void wrong_pointers()
{
    float *d;
    cudaMalloc(&d, 128);
    cudaFree(&d); // expect: memory-free "the address of the variable 'd'"
    cudaFree(d + 4); // expect: memory-free "16 bytes into 'd'"
}

void twice(float *d)
{
    cudaFree(d);
    cudaFree(d); // expect: memory-free "warning: 'd' is released a second time"
}

void twice_with_its_status_read(float *d)
{
    cudaFree(d);
    if (cudaFree(d) != cudaSuccess) // expect: memory-free "error: "
        abort();
}

void twice_around_an_allocation(float *d, float **other)
{
    cudaFree(d);
    cudaMalloc(other, 128);
    cudaFree(d); // expect: memory-free "error: "
}

float after(bool is_last)
{
    float *d, *pinned;
    cudaMalloc(&d, 128);
    cudaMallocHost(&pinned, 128);
    if (is_last)
        cudaFree(d);
    cudaFreeHost(pinned);
    if (is_last) {
        scale<<<1, 32>>>(d, 32); // expect: memory-free "'d' is used after its release"
        cudaMemset(d, 0, 128);
    }
    return pinned[0]; // expect: memory-free "'pinned' is used after its release"
}

struct Owner {
    float *data;
    Owner() { cudaMalloc(&data, 128); }
    ~Owner() { cudaFree(data); }
};

static void clear(Owner owner)
{
    cudaMemset(owner.data, 0, 128);
}

void copy_for_a_call()
{
    Owner owner;
    clear(owner);
    scale<<<1, 32>>>(owner.data, 32); // expect: memory-free "used after its release"
}

__global__ void fill(Owner owner)
{
    owner.data[threadIdx.x] = 1;
}

void copy_for_a_kernel(float *host)
{
    Owner owner;
    fill<<<1, 32>>>(owner);
    cudaMemcpy(host, owner.data, 128, cudaMemcpyDeviceToHost); // expect: memory-free "used after its release"
}
