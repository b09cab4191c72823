#include <cooperative_groups.h>
#include <cstdio>
#include <cstdlib>
#include <curand_kernel.h>
#include <vector>

namespace cg = cooperative_groups;

__global__ void add(float *y, const float *x, int n)
{
    for (int i = 0; i < n; i++)
        y[i] += x[i];
}

void constant_size(float *y, float *x)
{
    add<<<1, 1>>>(y, x, 1024); // expect: kernel-single-thread "makes 1024 trips"
}

void runtime_size(float *y, float *x, int count)
{
    add<<<1, 1>>>(y, x, count); // expect: kernel-single-thread "makes 'count' trips"
}

void default_dimensions(float *y, float *x, const std::vector<float> &host)
{
    dim3 grid, block;
    add<<<grid, block>>>(y, x, host.size()); // expect: kernel-single-thread
}

void size_has_only_a_generous_limit(float *y, float *x, int count)
{
    if (count <= 0 || count > 50000)
        exit(1);
    add<<<1, 1>>>(y, x, count); // expect: kernel-single-thread
}

void size_has_a_small_default(float *y, float *x, int argc, char **argv)
{
    add<<<1, 1>>>(y, x, argc == 3 ? atoi(argv[1]) : 10); // expect: kernel-single-thread
}

void size_is_read_from_a_file(float *y, float *x, FILE *file)
{
    std::vector<float> host;
    for (float value; fscanf(file, "%f", &value) == 1;)
        host.push_back(value);
    add<<<1, 1>>>(y, x, host.size()); // expect: kernel-single-thread
}

void launched_by_function(float *y, float *x)
{
    int n = 1 << 20;
    void *arguments[] = {&y, &x, &n};
    cudaLaunchKernel((void *)add, 1, 1, arguments); // expect: kernel-single-thread
}

void launched_with_configuration(float *y, float *x)
{
    cudaLaunchConfig_t configuration = {};
    configuration.gridDim = 1;
    configuration.blockDim = dim3(1);
    cudaLaunchKernelEx(&configuration, add, y, x, 5000); // expect: kernel-single-thread "5000 trips"
}

__global__ void strided(float *v, size_t n)
{
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x)
        v[i] = 0;
}

struct Shape {
    int blocks = 1;
    int threads = 1;
};

void good_kernel_in_a_bad_launch(float *v, size_t n)
{
    Shape shape;
    strided<<<shape.blocks, shape.threads>>>(v, n); // expect: kernel-single-thread
}

__global__ void pointer_walk(float *first, float *last)
{
    while (first != last)
        *first++ = 1;
}

__global__ void count_down(int *to, const int *from, unsigned n)
{
    while (n--)
        *to++ = *from++;
}

__global__ void backwards(int *v, int n)
{
    int i = n - 1;
    do {
        v[i - 1] += v[i];
    } while (--i > 0);
}

__global__ void endless(int *v, int n)
{
    for (int i = 0;; i++) {
        if (i >= n)
            break;
        v[i] = i;
    }
}

__global__ void sort(int *v, int n)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < i; j++)
            if (v[j] > v[i]) {
                int t = v[i];
                v[i] = v[j];
                v[j] = t;
            }
}

__global__ void search(const int *v, int n, int *at)
{
    int i = *at;
    while (i < n && v[i] >= 0)
        i++;
    *at = i;
}

__global__ void seed(curandState *states, int n)
{
    for (int i = 0; i < n; i++)
        curand_init(7, i, 0, &states[i]);
}

__global__ void cached_sum(const float *v, int n, float *sum)
{
    float total = 0;
    for (int i = 0; i < n; i++)
        total += __ldg(v + i);
    *sum = total;
}

struct Image {
    float *pixels;
    int width, height;
    __device__ float &at(int x, int y) const { return pixels[y * width + x]; }
};

template <class F> __global__ void for_pixels(Image image, F f)
{
    for (int y = 0; y < image.height; y++)
        for (int x = 0; x < image.width; x++)
            f(image.at(x, y));
}

struct Invert {
    __device__ void operator()(float &pixel) const { pixel = 1 - pixel; }
};

__global__ void through_pointer(const Image *image)
{
    for (int i = 0; i < image->width * image->height; i++)
        image->pixels[i] = 0;
}

template <class F> __global__ void repeat(int n, F f)
{
    for (int i = 0; i < n; i++)
        f(i);
}

void styles(float *f, int *v, int n, curandState *states, Image *image)
{
    pointer_walk<<<1, 1>>>(f, f + n);                          // expect: kernel-single-thread
    count_down<<<1, 1>>>(v, v + n, n);                         // expect: kernel-single-thread
    backwards<<<1, 1>>>(v, n);                                 // expect: kernel-single-thread
    endless<<<1, 1>>>(v, n);                                   // expect: kernel-single-thread
    sort<<<1, 1>>>(v, 200);                                    // expect: kernel-single-thread
    search<<<1, 1>>>(v, n, v);                                 // expect: kernel-single-thread
    seed<<<1, 1>>>(states, n);                                 // expect: kernel-single-thread
    cached_sum<<<1, 1>>>(f, n, f);                             // expect: kernel-single-thread
    for_pixels<<<1, 1>>>(Image{f, 64, 48}, Invert());          // expect: kernel-single-thread "3072 trips"
    through_pointer<<<1, 1>>>(image);                          // expect: kernel-single-thread
    repeat<<<1, 1>>>(n, [=] __device__(int i) { v[i] = i; }); // expect: kernel-single-thread
}

__global__ void first_of_grid(float *v, int n)
{
    if (blockIdx.x * blockDim.x + threadIdx.x == 0)
        for (int i = 1; i < n; i++) // expect: kernel-single-thread "only one thread"
            v[i] += v[i - 1];
}

__global__ void last_of_grid(float *v, int n)
{
    int index = blockIdx.x * blockDim.x + threadIdx.x;
    if (index != n - 1)
        return;
    for (int i = 1; i < n; i++) // expect: kernel-single-thread
        v[i] += v[i - 1];
}

__global__ void all_others_return(float *v, int n)
{
    if (blockIdx.x * blockDim.x + threadIdx.x > 0)
        return;
    for (int i = 1; i < n; i++) // expect: kernel-single-thread
        v[i] += v[i - 1];
}

__global__ void corner(float *v, int n)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (!x && !y)
        for (int i = 1; i < n; i++) // expect: kernel-single-thread
            v[i] += v[i - 1];
}

__device__ bool is_leader() { return (threadIdx.x | blockIdx.x) == 0; }

__global__ void leader(float *v, int n)
{
    if (is_leader())
        for (int i = 1; i < n; i++) // expect: kernel-single-thread
            v[i] += v[i - 1];
}

__global__ void first_lane_of_first_warp(float *v, int n)
{
    int warp = threadIdx.x / 32, lane = threadIdx.x % 32;
    if (warp == 0 && lane == 0)
        for (int i = 1; i < n; i++) // expect: kernel-single-thread
            v[i] += v[i - 1];
}

__global__ void first_rank(float *v, int n)
{
    if (cg::this_grid().thread_rank() == 0)
        for (int i = 1; i < n; i++) // expect: kernel-single-thread
            v[i] += v[i - 1];
}

__global__ void guard_inside(float *v, int n)
{
    for (int i = 1; i < n; i++) // expect: kernel-single-thread
        if (threadIdx.x == 0)
            v[i] += v[i - 1];
}

__global__ void after_parallel_part(float *v, int n, float *sum)
{
    for (int i = threadIdx.x; i < n; i += blockDim.x)
        v[i] *= v[i];
    __syncthreads();
    if (threadIdx.x == blockDim.x - 1)
        for (int i = 0; i < n; i++) // expect: kernel-single-thread
            *sum += v[i];
}

__global__ void rows_in_a_stride_loop(const float *m, int rows, int columns, float *sums)
{
    for (int r = blockIdx.x * blockDim.x + threadIdx.x; r < rows; r += blockDim.x * gridDim.x)
        for (int c = 0; c < columns; c++) // expect: kernel-single-thread
            sums[r] += m[r * columns + c];
}

void guards(float *v, int n, int threads)
{
    first_of_grid<<<(n + threads - 1) / threads, threads>>>(v, n);
    last_of_grid<<<(n + 255) / 256, 256>>>(v, n);
    all_others_return<<<64, threads>>>(v, n);
    corner<<<dim3(8, 8), dim3(16, 16)>>>(v, n);
    leader<<<8, 128>>>(v, n);
    first_lane_of_first_warp<<<1, 128>>>(v, n);
    first_rank<<<8, 128>>>(v, n);
    guard_inside<<<1, 128>>>(v, n);
    after_parallel_part<<<1, 128>>>(v, n, v + n);
    rows_in_a_stride_loop<<<4, 128>>>(v, 1, n, v + n);
}

__global__ void never_launched(float *v, int n)
{
    if (threadIdx.x == 0 && blockIdx.x == 0)
        for (int i = 1; i < n; i++) // expect: kernel-single-thread
            v[i] += v[i - 1];
}
