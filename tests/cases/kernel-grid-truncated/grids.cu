#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#define BLOCK 256
#define COUNT 100000
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)

__global__ void clear(float *v, int n)
{
    int i = INDEX;
    if (i < n)
        v[i] = 0;
}

__global__ void clear_all(float *v)
{
    if (INDEX >= COUNT)
        return;
    v[INDEX] = 0;
}

__global__ void clear_image(float *m, int width, int height)
{
    int x = INDEX, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;
    m[y * width + x] = 0;
}

__global__ void smooth(float *out, const float *in, int n)
{
    int i = INDEX;
    if (i > 0 && i < n - 1)
        out[i] = in[i - 1] + in[i + 1];
}

__global__ void block_sums(const float *v, int n, float *sum)
{
    __shared__ float parts[BLOCK];
    parts[threadIdx.x] = INDEX < n ? v[INDEX] : 0;
    __syncthreads();
    if (threadIdx.x == 0)
        for (int i = 0; i < BLOCK; i++)
            atomicAdd(sum, parts[i]);
}

__global__ void four_each(float *v, int n)
{
    for (int k = 0; k < 4; k++)
        if (4 * INDEX + k < n)
            v[4 * INDEX + k] = 0;
}

__global__ void product(float *c, const float *a, int n)
{
    int i = INDEX;
    if (i < n)
        for (int k = 0; k < n; k++)
            c[i] += a[i * n + k];
}

void constant(float *v) { clear<<<1000 / 256, 256>>>(v, 1000); } // expect: kernel-grid-truncated "only 768 of 1000"
void one_block(float *v) { clear<<<300 / 256, 256>>>(v, 300); }  // expect: kernel-grid-truncated "only 256 of 300"
void no_block(float *v) { clear<<<100 / 256, 256>>>(v, 100); }   // expect: kernel-grid-truncated "only 0 of 100"
void macros(float *v) { clear_all<<<COUNT / BLOCK, BLOCK>>>(v); } // expect: kernel-grid-truncated
void runtime(float *v, int n) { clear<<<n / 256, 256>>>(v, n); } // expect: kernel-grid-truncated "unless 'n' is a multiple of 256"
void shifted(float *v, int n) { clear<<<n >> 8, 256>>>(v, n); }  // expect: kernel-grid-truncated
void stencil(float *v, int n) { smooth<<<n / 256, 256>>>(v, v, n); } // expect: kernel-grid-truncated
void reduction(float *v, int n) { block_sums<<<n / BLOCK, BLOCK>>>(v, n, v); } // expect: kernel-grid-truncated
void several_each(float *v, int n) { four_each<<<n / 1024, 256>>>(v, n); } // expect: kernel-grid-truncated
void inner_loop(float *v, int n) { product<<<n / 256, 256>>>(v, v, n); } // expect: kernel-grid-truncated

void runtime_block(float *v, int n, int threads)
{
    int blocks = n / threads; // expect: kernel-grid-truncated "multiple of threads"
    clear<<<blocks, threads>>>(v, n);
    clear<<<blocks, threads>>>(v + n, n);
}

void ceiling_of_integers(float *v, int n)
{
    clear<<<ceil(n / 256), 256>>>(v, n); // expect: kernel-grid-truncated
}

void at_least_one(float *v, int n)
{
    clear<<<std::max(1, n / 256), 256>>>(v, n); // expect: kernel-grid-truncated
}

void kept_within_limits(float *v, int n)
{
    int blocks = n / 256;
    if (blocks == 0)
        blocks = 1;
    clear<<<std::min(blocks, 65535), 256>>>(v, n); // expect: kernel-grid-truncated
}

void constant_at_least_one(float *v)
{
    clear<<<std::max(1, COUNT / 256), 256>>>(v, COUNT); // expect: kernel-grid-truncated
}

void full_hd(float *m)
{
    const int width = 1920, height = 1080;
    dim3 block(16, 16);
    dim3 grid(width / block.x, height / block.y); // expect: kernel-grid-truncated "y size is rounded down, so kernel 'clear_image' covers only 1072 of 1080"
    clear_image<<<grid, block>>>(m, width, height);
}

void with_border(float *v)
{
    const int n = 1024;
    clear<<<(n + 2) / 256, 256>>>(v, n + 2); // expect: kernel-grid-truncated
}

void chosen_size(float *v, int argc, char **argv)
{
    int n = argc > 1 ? atoi(argv[1]) : 1 << 20;
    clear<<<n / 256, 256>>>(v, n); // expect: kernel-grid-truncated "warning:"
}

void size_is_read_from_a_file(float *v, FILE *file)
{
    int n = 0;
    while (fgetc(file) != EOF)
        n++;
    clear<<<n / 256, 256>>>(v, n); // expect: kernel-grid-truncated
}

static int blocks_for(int n) { return n / BLOCK; }

void in_a_helper(float *v, int rows, int columns)
{
    clear<<<blocks_for(rows * columns), BLOCK>>>(v, rows * columns); // expect: kernel-grid-truncated
}

struct Plan {
    static constexpr int count = 1000, threads = 128, blocks = count / threads;
};

constexpr int all_blocks = COUNT / BLOCK;

void folded(float *v)
{
    clear<<<Plan::blocks, Plan::threads>>>(v, Plan::count); // expect: kernel-grid-truncated "896 of 1000"
    clear_all<<<all_blocks, BLOCK>>>(v);                    // expect: kernel-grid-truncated
}

void rounded_up(float *v, int n, int threads)
{
    clear<<<(n + 255) / 256, 256>>>(v, n);
    clear<<<(n - 1) / 256 + 1, 256>>>(v, n);
    clear<<<n / 256 + 1, 256>>>(v, n);
    clear<<<(n + threads - 1) / threads, threads>>>(v, n);
    clear<<<ceil(n / 256.0), 256>>>(v, n);
    clear<<<ceil((float)n / threads), threads>>>(v, n);
    clear<<<(n + 1) / 2, 2>>>(v, n);
    clear<<<(n + 3) / 4, 4>>>(v, n);
}

void one_more_for_the_rest(float *v, int n)
{
    int blocks = n / 256;
    if (blocks * 256 < n)
        blocks++;
    clear<<<blocks, 256>>>(v, n);
}

void divides(float *v, int n, int shift, bool large)
{
    clear<<<(1 << 20) / 256, 256>>>(v, 1 << 20);
    clear<<<n * 1024 / 256, 256>>>(v, n * 1024);
    clear<<<(1 << shift) / 256, 256>>>(v, 1 << shift);
    clear<<<(1 << 20) / shift, shift>>>(v, 1 << 20);
    int padded = (n + 255) / 256 * 256;
    clear<<<padded / 256, 256>>>(v, n);
    int masked = (n + 255) & ~255;
    clear<<<masked / 256, 256>>>(v, masked);
    int size = large ? 4096 : 1024;
    clear<<<size / 256, 256>>>(v, size);
    smooth<<<1025 / 256, 256>>>(v, v, 1025);
    for (int count = 1024; count < n; count *= 2)
        clear<<<count / 256, 256>>>(v, count);
}

void computed_by_library(float *v, int exponent)
{
    int n = pow(2, 20), side = sqrt(n), power = pow(2, exponent), round = pow(10, 8);
    clear<<<n / 256, 256>>>(v, n);
    clear<<<side / 256, 256>>>(v, side);
    clear<<<power / 256, 256>>>(v, power);
    clear<<<round / 256, 256>>>(v, round);
    int million = pow(10, 6);
    clear<<<million / 256, 256>>>(v, million); // expect: kernel-grid-truncated "999936 of 1000000"
}

void asserted(float *v, int n)
{
    assert(n % 256 == 0);
    clear<<<n / 256, 256>>>(v, n);
}

void checked(float *v, int width, int height)
{
    if (width & 511)
        return;
    clear<<<width * height / 256, 256>>>(v, width * height);
}

void checked_by_product(float *v, int n)
{
    int blocks = n / 256;
    if (blocks * 256 != n)
        abort();
    clear<<<blocks, 256>>>(v, n);
}

void second_launch(float *v, int n)
{
    int done = n / 256 * 256;
    clear<<<n / 256, 256>>>(v, n);
    clear<<<1, 256>>>(v + done, n - done);
}

void constant_second_launch(float *v)
{
    clear<<<1000 / 256, 256>>>(v, 1000);
    clear<<<1, 1000 % 256>>>(v + 768, 1000 % 256);
}

void host_takes_the_rest(float *v)
{
    int blocks = 1000 / 256;
    clear<<<blocks, 256>>>(v, 1000);
    cudaDeviceSynchronize();
    for (int i = blocks * 256; i < 1000; i++)
        v[i] = 0;
}

__global__ void unguarded(float *v) { v[INDEX] = 0; }

__global__ void strided(float *v, int n)
{
    int i = INDEX;
    if (i >= n)
        return;
    for (; i < n; i += blockDim.x * gridDim.x)
        v[i] = 0;
}

__global__ void rounds(float *v, int n)
{
    for (int base = 0; base < n; base += blockDim.x * gridDim.x)
        if (base + INDEX < n)
            v[base + INDEX] = 0;
}

__global__ void last_block_takes_the_rest(float *v, int n)
{
    if (INDEX < n)
        v[INDEX] = 0;
    if (blockIdx.x == gridDim.x - 1 && INDEX + blockDim.x < n)
        v[INDEX + blockDim.x] = 0;
}

__global__ void from_offset(float *v, int offset, int n)
{
    if (offset + INDEX < n)
        v[offset + INDEX] = 0;
}

void kernel_is_prepared(float *v, int n)
{
    unguarded<<<n / 256, 256>>>(v);
    strided<<<n / 256, 256>>>(v, n);
    strided<<<1000 / 256, 256>>>(v, 1000);
    rounds<<<n / 256, 256>>>(v, n);
    last_block_takes_the_rest<<<n / 256, 256>>>(v, n);
    last_block_takes_the_rest<<<1000 / 256, 256>>>(v, 1000);
}

__global__ void with_halo(float *out, const float *in)
{
    int left = INDEX - 3;
    out[INDEX] = left >= 0 && left < 1024 ? in[left] : 0;
}

__global__ void overlapping_tiles(float *v, int n)
{
    int i = blockIdx.x * 250 + threadIdx.x;
    if (i < n)
        v[i] = 0;
}

void halos(float *v)
{
    with_halo<<<1024 / 256, 256>>>(v, v + 1024);
    overlapping_tiles<<<1004 / 250, 256>>>(v, 1004);
}

void chunks(float *v)
{
    for (int offset = 0; offset < 2100; offset += 1024)
        from_offset<<<1024 / 256, 256>>>(v, offset, 2100);
}
