// A library's collective tells the threads apart, though the kernel names no index.
#include <cub/cub.cuh>

__global__ void negate(float *values)
{
    float items[2];
    cub::BlockLoad<float, 128, 2>().Load(values, items);
    items[0] = -items[0];
    items[1] = -items[1];
    cub::BlockStore<float, 128, 2>().Store(values, items);
}

void launch(float *values)
{
    negate<<<1, 128>>>(values);
}
