// Output that only an error produces is not worth waiting for at exit.
#include <cstdio>

__global__ void check(const int *v, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (n < 0)
        printf("negative size\n");
    if (i >= n) {
        printf("thread %d is out of range\n", i);
        return;
    }
    if (v[i] != i)
        printf("element %d is wrong\n", i);
}

int main(int argc, char **)
{
    int *v;
    cudaMallocManaged(&v, argc * 256 * sizeof(int));
    v[0] = 0;
    check<<<4, 256>>>(v, argc * 256);
}
