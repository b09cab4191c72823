#include <algorithm>
#include <cassert>

#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)

__global__ void clear(float *v, int n)
{
    int i = INDEX;
    if (i < n)
        v[i] = 0;
}

__global__ void clear_image(float *m, int width, int height)
{
    int x = INDEX, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;
    m[y * width + x] = 0;
}

__global__ void strided(float *v, int n)
{
    for (int i = INDEX; i < n; i += blockDim.x * gridDim.x)
        v[i] = 0;
}

void capped(float *v, int n)
{
    clear<<<std::min((n + 255) / 256, 512), 256>>>(v, n); // expect: kernel-grid-mismatch "error: the grid's x size is capped at 512"
}

void capped_by_branch(float *v, int n)
{
    int blocks = (n + 255) / 256;
    if (blocks > 4096)
        blocks = 4096;
    clear<<<blocks, 256>>>(v, n); // expect: kernel-grid-mismatch "capped at 4096"
}

void capped_at_the_old_limit(float *v, int n)
{
    clear<<<std::min((n + 255) / 256, 65535), 256>>>(v, n); // pedantic: kernel-grid-mismatch
}

void counts_threads(float *v, int n)
{
    clear<<<n, 256>>>(v, n);                     // expect: kernel-grid-mismatch "warning: the grid's x size counts threads"
    clear<<<(n + 127) / 128 * 128, 128>>>(v, n); // expect: kernel-grid-mismatch "counts threads"
    clear<<<100096, 128>>>(v, 100000);           // expect: kernel-grid-mismatch "counts threads"
}

void swapped(float *m, int width, int height)
{
    dim3 grid((height + 15) / 16, (width + 15) / 16); // expect: kernel-grid-mismatch "is for 'height' elements, but kernel 'clear_image' has 'width'"
    clear_image<<<grid, dim3(16, 16)>>>(m, width, height);
}

void one_factor(float *v, int width, int height)
{
    clear<<<(width + 255) / 256, 256>>>(v, width * height); // expect: kernel-grid-mismatch "is for 'width' elements"
}

void other_block(float *v, int n)
{
    clear<<<(n + 511) / 512, 256>>>(v, n); // expect: kernel-grid-mismatch "blocks of 512 elements"
}

void one_block(float *v)
{
    clear<<<1, 256>>>(v, 1000); // expect: kernel-grid-mismatch "is for 256 elements, but kernel 'clear' has 1000"
}

void fits(float *v, int n, int width, int height)
{
    clear<<<(n + 255) / 256, 256>>>(v, n);
    clear<<<n / 256 + 1, 256>>>(v, n);
    clear<<<(n + 127) / 128, 256>>>(v, n);
    clear<<<4, 256>>>(v, 1000);
    clear<<<64, 64>>>(v, 64);
    clear_image<<<dim3((width + 15) / 16, (height + 15) / 16), dim3(16, 16)>>>(v, width, height);
    clear_image<<<dim3((n + 15) / 16, (n + 15) / 16), dim3(16, 16)>>>(v, n, n);
}

void sizes_with_other_names(float *v, int capacity, int count)
{
    clear<<<(capacity + 255) / 256, 256>>>(v, count);
}

void fixed_grids(float *v, int count)
{
    cudaDeviceProp device;
    cudaGetDeviceProperties(&device, 0);
    clear<<<4 * device.multiProcessorCount, 256>>>(v, count); // expect: kernel-grid-mismatch "error: the grid's x size does not depend on 'count'"
    clear<<<256, 256>>>(v, count); // pedantic: kernel-grid-mismatch "does not depend on 'count'"
}

void fixed_grids_that_fit(float *v, int count, int blocks)
{
    clear<<<1, 256>>>(v, count);
    clear<<<blocks, 256>>>(v, count);
    assert(count <= 65536);
    clear<<<256, 256>>>(v, count);
}

void flattened(float *v, int width, int height)
{
    clear_image<<<(width * height + 255) / 256, 256>>>(v, width, height); // expect: kernel-grid-mismatch "takes its row from y, whose size is 1"
    clear_image<<<(width * height + 255) / 256, 256>>>(v, width * height, 1);
}

void stride_loop(float *v, int n)
{
    strided<<<std::min((n + 255) / 256, 512), 256>>>(v, n);
    strided<<<2, 256>>>(v, 100000);
    strided<<<1, 256>>>(v, 100000);
}

void at_least_one_block(float *v, int n)
{
    int blocks = (n + 255) / 256;
    if (blocks < 1)
        blocks = 1;
    clear<<<blocks, 256>>>(v, n);
}

void size_is_checked(float *v, int n)
{
    assert(n <= 512 * 256);
    clear<<<std::min((n + 255) / 256, 512), 256>>>(v, n);
}

void square_is_checked(float *m, int width, int height)
{
    assert(width == height);
    clear_image<<<dim3((height + 15) / 16, (width + 15) / 16), dim3(16, 16)>>>(m, width, height);
}

__global__ void both_halves(float *v, int n)
{
    int i = INDEX, j = i + blockDim.x * gridDim.x;
    if (i < n)
        v[i] = 0;
    if (j < n)
        v[j] = 0;
}

__global__ void from_offset(float *v, int offset, int n)
{
    if (offset + INDEX < n)
        v[offset + INDEX] = 0;
}

__global__ void row_for_each_block(float *m, float *sums, int rows)
{
    if (INDEX < rows)
        sums[INDEX] = 0;
    m[INDEX] = 1;
}

void rest_is_reached(float *v, float *sums, int n)
{
    both_halves<<<(n + 511) / 512, 256>>>(v, n);
    both_halves<<<2, 256>>>(v, 1000);
    row_for_each_block<<<n, 256>>>(v, sums, n);
}

void chunks(float *v)
{
    from_offset<<<4, 256>>>(v, 0, 2048);
    from_offset<<<4, 256>>>(v, 1024, 2048);
}

void all_but_the_first_blocks()
{
    float *v;
    cudaMalloc(&v, 4096 * sizeof(float));
    clear<<<14, 256>>>(v + 512, 4096);
    cudaFree(v);
}

__global__ void guard_admits_one_more(float *v)
{
    if (INDEX <= 768)
        v[INDEX] = 0;
}

void grid_that_fits_the_data(float *v)
{
    guard_admits_one_more<<<6, 128>>>(v);
}
