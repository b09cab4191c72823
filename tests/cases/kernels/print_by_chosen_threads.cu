#include <cstdio>

__global__ void show(const int *v, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && threadIdx.x == 5)
        printf("%d\n", v[i]);
}

int main(int argc, char **)
{
    int *v;
    cudaMallocManaged(&v, argc * 256 * sizeof(int));
    v[0] = 0;
    show<<<4, 256>>>(v, argc * 256); // expect: sync-exit-pending
}
