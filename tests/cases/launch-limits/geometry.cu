// Blocks and grids at and past the limits.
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

__global__ void __launch_bounds__(128) bounded(float *v)
{
    v[threadIdx.x] = 0;
}

__global__ void rows(float *v, int width)
{
    v[blockIdx.y * width + threadIdx.x] = 0;
}

void past_the_limits(float *d, int n)
{
    scale<<<1, dim3(64, 32)>>>(d, n); // expect: launch-limits "error: the number of threads in a block is 2048, above the 1024"
    scale<<<1, dim3(1, 1, 128)>>>(d, n); // expect: launch-limits "blockDim.z is 128, above the 64"
    rows<<<dim3(1, 70000), 32>>>(d, 32); // expect: launch-limits "gridDim.y is 70000, above the 65535"
    bounded<<<1, 256>>>(d); // expect: launch-limits "its __launch_bounds__ admits"
    scale<<<dim3(4, 0), 32>>>(d, n); // expect: launch-limits "gridDim.y is 0"
    scale<<<256, (n + 255) / 256>>>(d, n); // expect: launch-limits "warning: the grid and the block of kernel 'scale' look swapped"
}

void sizes_of_the_data(float *d, int width, int height)
{
    scale<<<1, width>>>(d, width); // pedantic: launch-limits "blockDim.x is 'width'"
    rows<<<dim3(1, height), 32>>>(d, 32); // pedantic: launch-limits "gridDim.y is 'height'"
}

void empty_on_one_trip(float *d)
{
    for (int i = 0; i < 4; i++)
        scale<<<i, 32>>>(d, 32 * i); // pedantic: launch-limits "gridDim.x is 0"
}

void at_the_limits(float *d, int n)
{
    scale<<<1, dim3(32, 32)>>>(d, n);
    scale<<<1, dim3(4, 4, 64)>>>(d, n);
    rows<<<dim3(100000, 65535), 32>>>(d, 32);
    bounded<<<1, 128>>>(d);
}

void clamped(float *d, int width, int height)
{
    scale<<<1, min(width, 1024)>>>(d, width);
    rows<<<dim3(1, height < 65535 ? height : 65535), 32>>>(d, 32);
    rows<<<dim3(1, (height + 15) / 16), 32>>>(d, 32);
}

void tested(float *d, int width)
{
    if (width > 1024)
        abort();
    scale<<<1, width>>>(d, width);
}

void tested_against_the_device(float *d)
{
    cudaDeviceProp properties;
    cudaGetDeviceProperties(&properties, 0);
    int threads = 2048;
    if (threads <= properties.maxThreadsPerBlock)
        scale<<<1, threads>>>(d, threads);
}

void the_callers_choice(float *d, int n, int threads, dim3 grid, dim3 block)
{
    scale<<<(n + threads - 1) / threads, threads>>>(d, n);
    scale<<<grid, block>>>(d, n);
}

void skipped_when_empty(float *d)
{
    int blocks = 0;
    if (blocks)
        scale<<<blocks, 32>>>(d, 0);
}

__global__ void image(float *v, int width)
{
    v[(blockIdx.y * blockDim.y + threadIdx.y) * width + blockIdx.x * blockDim.x + threadIdx.x] = 0;
}

void swapped_in_two_dimensions(float *d, int width, int height)
{
    dim3 block(16, 16), grid((width + 15) / 16, (height + 15) / 16);
    image<<<block, grid>>>(d, width); // expect: launch-limits "look swapped"
    image<<<grid, block>>>(d, width);
}

void maximum_for_minimum(float *d, int n)
{
    scale<<<1, max(n, 1024)>>>(d, n); // expect: launch-limits "warning: "
}

struct Shape {
    int rows;
};

void tests_that_set_no_bound(float *d, int width, const Shape *shape)
{
    if (width <= 0 || width % 4 != 0)
        return;
    scale<<<1, (width + 31) / 32 * 32>>>(d, width); // pedantic: launch-limits
    const int height = shape ? shape->rows : 0;
    rows<<<dim3(1, height), 32>>>(d, 32); // pedantic: launch-limits "gridDim.y is 'height'"
}

__global__ void strided(float *v, int n, int step)
{
    for (int i = threadIdx.x; i < n; i += step)
        v[i] = 0;
}

void a_setting_that_the_kernel_steps_by(float *d, int n, int threads)
{
    strided<<<1, threads>>>(d, n, threads);
}

static int set_by_a_callback;

int main()
{
    scale<<<(set_by_a_callback + 255) / 256, 256>>>(nullptr, set_by_a_callback);
}
