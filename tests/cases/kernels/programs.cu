// Faults and look-alikes among the classes, containers and wrappers of ordinary programs.
#include <algorithm>
#include <cassert>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cuda_fp16.h>
#include <string>
#include <thrust/device_vector.h>
#include <vector>

#define CHECK(call)                                                \
    do {                                                           \
        cudaError_t status = (call);                               \
        if (status != cudaSuccess) {                               \
            fprintf(stderr, "%s\n", cudaGetErrorString(status));   \
            exit(1);                                               \
        }                                                          \
    } while (0)
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)

template <class T> class Buffer
{
  public:
    explicit Buffer(size_t count) : count_(count) { CHECK(cudaMalloc(&data_, count * sizeof(T))); }
    ~Buffer() { cudaFree(data_); }
    T *data() const { return data_; }
    size_t size() const { return count_; }

  private:
    T *data_ = nullptr;
    size_t count_;
};

template <class T> __global__ void fill(T *v, size_t n, T value)
{
    for (size_t i = INDEX; i < n; i += size_t(blockDim.x) * gridDim.x)
        v[i] = value;
}

template <class T> __global__ void guarded(T *v, size_t n)
{
    const size_t i = static_cast<size_t>(blockIdx.x) * blockDim.x + threadIdx.x;
    if (!(i < n))
        return;
    v[i] = T();
}

void with_a_buffer_class(const std::string &text)
{
    Buffer<double> buffer(std::stoul(text));
    fill<<<1, 1>>>(buffer.data(), buffer.size(), 1.0);            // expect: kernel-single-thread
    guarded<<<buffer.size() / 128, 128>>>(buffer.data(), buffer.size()); // expect: kernel-grid-truncated
}

void with_thrust()
{
    thrust::device_vector<float> v(100000);
    float *p = thrust::raw_pointer_cast(v.data());
    fill<<<1, 1>>>(p, v.size(), 1.f); // expect: kernel-single-thread
    for (size_t i = 0; i < v.size(); i++)
        guarded<<<1, 1>>>(thrust::raw_pointer_cast(v.data()) + i, 1); // expect: kernel-launch-per-element
    guarded<<<v.size() / 256, 256>>>(p, v.size()); // expect: kernel-grid-truncated
}

void with_small_thrust_vector()
{
    thrust::device_vector<float> v(8);
    fill<<<1, 1>>>(thrust::raw_pointer_cast(v.data()), v.size(), 1.f);
    thrust::device_vector<float> w(1 << 20);
    guarded<<<w.size() / 256, 256>>>(thrust::raw_pointer_cast(w.data()), w.size());
}

template <class Kernel, class... Arguments> void launch(Kernel kernel, int blocks, int threads, Arguments... arguments)
{
    kernel<<<blocks, threads>>>(arguments...); // expect: kernel-single-thread
    CHECK(cudaGetLastError());
}

void with_a_wrapper(float *v)
{
    launch(fill<float>, 1, 1, v, size_t(1) << 20, 0.f);
    launch(fill<float>, 64, 64, v, size_t(1) << 20, 0.f);
}

__global__ void halves(__half *h, const float *f, int n)
{
    for (int i = 0; i < n; i++) // expect: kernel-serial-loop
        h[i] = __float2half(f[i]) + h[i]; // expect: sync-global-race
}

__global__ void vectors(float4 *p, int n)
{
    for (int i = 0; i < n; i++) { // expect: kernel-serial-loop
        float4 v = p[i];
        p[i] = make_float4(v.y, v.x, fmaxf(v.z, 0.f), std::sqrt(v.w)); // expect: sync-global-race
    }
}

__constant__ int element_count;
__device__ float table[4096];

__global__ void global_table()
{
    for (int i = 0; i < element_count; i++) // expect: kernel-serial-loop
        table[i] = i;
}

__global__ void asserts(float *v, int n)
{
    assert(threadIdx.x < 1024);
    for (int i = 0; i < n; i++) { // expect: kernel-serial-loop
        if (v[i] < 0)
            continue;
        v[i] = logf(v[i]); // expect: sync-global-race
    }
}

__global__ void jagged(float **rows, int height, int width)
{
    for (int y = 0; y < height; y++) // expect: kernel-serial-loop
        for (int x = 0; x < width; x++)
            rows[y][x] = 0;
}

__global__ void volume(cudaPitchedPtr p, cudaExtent e)
{
    for (size_t z = 0; z < e.depth; z++) // expect: kernel-serial-loop
        for (size_t y = 0; y < e.height; y++) {
            char *row = (char *)p.ptr + (z * e.height + y) * p.pitch;
            for (size_t x = 0; x < e.width; x++)
                row[x] = 0;
        }
}

__global__ void sparse(const int *starts, const int *columns, const float *values, const float *x, float *y, int rows)
{
    for (int r = 0; r < rows; r++) { // expect: kernel-serial-loop
        float sum = 0;
        for (int k = starts[r]; k < starts[r + 1]; k++)
            sum += values[k] * x[columns[k]];
        y[r] = sum;
    }
}

__global__ void largest(const float *v, int n, int *where)
{
    int best = 0;
    for (int i = 1; i < n; i++) // expect: kernel-serial-loop
        if (v[i] > v[best])
            best = i;
    *where = best;
}

__global__ void textured(cudaTextureObject_t texture, float *out, int width, int height)
{
    for (int y = 0; y < height; y++) // expect: kernel-serial-loop
        for (int x = 0; x < width; x++)
            out[y * width + x] = tex2D<float>(texture, x, y);
}

void data_types(__half *h, float *f, float **rows, int *k, int n, cudaPitchedPtr p)
{
    halves<<<8, 64>>>(h, f, n);
    vectors<<<8, 64>>>((float4 *)f, n);
    global_table<<<8, 64>>>();
    asserts<<<8, 64>>>(f, n);
    jagged<<<8, 64>>>(rows, n, n);
    volume<<<8, 64>>>(p, make_cudaExtent(64, 64, 64));
    sparse<<<8, 64>>>(k, k, f, f, f + n, n);
    largest<<<8, 64>>>(f, n, k);
    textured<<<8, 64>>>(0, f, n, n);
}

__global__ void copy_bytes(char *to, const char *from, size_t n) { memcpy(to, from, n); }
__global__ void clear_bytes(float *v, size_t n) { memset(v, 0, n * sizeof(float)); }

__global__ void upper_case(char *text, int n)
{
    for (int i = 0; i < n && text[i]; i++)
        text[i] &= ~32;
}

__global__ void compact(int *v, int n, int *count)
{
    int i = 0, kept = 0;
    while (i < n) {
        if (v[i] == 0) {
            i++;
            continue;
        }
        v[kept++] = v[i];
        i++;
    }
    *count = kept;
}

struct Body {
    float3 at, speed;
    __device__ void advance(float dt) { at.x += speed.x * dt; }
};

struct World {
    Body *bodies;
    int count;
    __device__ void advance(float dt)
    {
        for (Body *b = bodies; b < bodies + count; ++b)
            b->advance(dt);
    }
};

__global__ void advance(World world) { world.advance(0.1f); }
__global__ void advance_managed(World *world) { world->advance(0.1f); }

__global__ void draws(float *out, int n, uint32_t state)
{
    float inside = 0;
    for (int i = 0; i < n; i++) {
        state = state * 1664525u + 1013904223u;
        inside += state >> 31;
    }
    *out = inside / n;
}

void on_one_thread(char *text, int *v, float *f, Body *bodies, int n)
{
    copy_bytes<<<1, 1>>>(text, text + n, n);  // expect: kernel-single-thread
    clear_bytes<<<1, 1>>>(f, 1 << 20);        // expect: kernel-single-thread
    copy_bytes<<<1, 1>>>(text, text + 64, 64);
    upper_case<<<1, 1>>>(text, n);            // expect: kernel-single-thread
    compact<<<1, 1>>>(v, n, v + n);           // expect: kernel-single-thread
    advance<<<1, 1>>>(World{bodies, n});      // expect: kernel-single-thread
    advance<<<1, 1>>>(World{bodies, 9});
    draws<<<1, 1>>>(f, n, 1);
}

void small_managed_world()
{
    World *world;
    cudaMallocManaged(&world, sizeof *world);
    world->count = 3;
    cudaMallocManaged(&world->bodies, world->count * sizeof(Body));
    advance_managed<<<1, 1>>>(world);
    cudaDeviceSynchronize();
    cudaFree(world->bodies);
    cudaFree(world);
}

struct Range {
    int first, last, step;
    struct Cursor {
        int at, step;
        __device__ int operator*() const { return at; }
        __device__ void operator++() { at += step; }
        __device__ bool operator!=(Cursor end) const { return at < end.at; }
    };
    __device__ Cursor begin() const { return {first, step}; }
    __device__ Cursor end() const { return {last, step}; }
};

__global__ void over_a_range(float *v, int n)
{
    for (int i : Range{int(INDEX), n, int(blockDim.x * gridDim.x)})
        v[i] = 0;
}

__global__ void float_counter(float *v, int n)
{
    for (float t = INDEX; t < n; t += 0.5f * blockDim.x * gridDim.x * 2)
        v[(int)t] = t;
}

__global__ void chunks(float *v, int n)
{
    int threads = blockDim.x * gridDim.x, each = (n + threads - 1) / threads;
    int first = INDEX * each, last = first + each > n ? n : first + each;
    for (int i = first; i < last; i++)
        v[i] = 0;
}

__global__ void segments(const int *starts, float *v)
{
    for (int i = starts[blockIdx.x] + threadIdx.x; i < starts[blockIdx.x + 1]; i += blockDim.x)
        v[i] = 0;
}

__global__ void flat_block(float *v, int n)
{
    for (int i = threadIdx.y * blockDim.x + threadIdx.x; i < n; i += blockDim.x * blockDim.y)
        v[blockIdx.x * n + i] = 0;
}

__global__ void flat_block_short_step(float *v, int n)
{
    for (int i = threadIdx.y * blockDim.x + threadIdx.x; i < n; i += blockDim.x) // expect: kernel-overlapping-loop
        v[blockIdx.x * n + i] += 1;
}

__global__ void sum_with_block_step(const float *v, int n, float *total)
{
    float sum = 0;
    for (int i = INDEX; i < n; i += blockDim.x)
        sum += v[i];
    atomicAdd(total, sum);
}

__global__ void both_from_the_thread(float *m, int width, int height)
{
    for (int y = blockIdx.y * blockDim.y + threadIdx.y; y < height; y++) // expect: kernel-overlapping-loop
        for (int x = INDEX; x < width; x++)
            m[y * width + x] = 0;
}

__global__ void guarded_then_stepped(float *v, int n)
{
    int i = INDEX;
    if (i < n)
        for (; i <= n - 1; i += 1) // expect: kernel-overlapping-loop
            v[i] = 1;
}

void loops(float *v, int *starts, int n)
{
    over_a_range<<<8, 64>>>(v, n);
    float_counter<<<8, 64>>>(v, n);
    chunks<<<8, 64>>>(v, n);
    chunks<<<8, 64>>>(v, 100000);
    chunks<<<1, 1>>>(v, n); // expect: kernel-single-thread
    segments<<<8, 64>>>(starts, v);
    flat_block<<<8, dim3(16, 16)>>>(v, n);
    flat_block_short_step<<<8, dim3(16, 16)>>>(v, n);
    sum_with_block_step<<<1, 64>>>(v, n, v + n);
    both_from_the_thread<<<dim3(4, 4), dim3(16, 16)>>>(v, n, n);
    guarded_then_stepped<<<8, 64>>>(v, n);
}

class Solver
{
  public:
    Solver(int width, int height) : width_(width), height_(height), block_(16, 16)
    {
        cudaMalloc(&cells_, width * height * sizeof(float));
        grid_.x = (width + block_.x - 1) / block_.x;
        grid_.y = (height + block_.y - 1) / block_.y;
    }
    void clear()
    {
        guarded<<<grid_, block_>>>(cells_, width_ * height_); // expect: kernel-unused-dimension // expect: kernel-grid-mismatch
    }

  private:
    int width_, height_;
    dim3 grid_, block_;
    float *cells_;
};

void with_a_solver() { Solver(640, 480).clear(); }

void geometry_by_occupancy(float *v, int n)
{
    int blocks, threads;
    cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, fill<float>);
    fill<<<blocks, threads>>>(v, n, 0.f);
    guarded<<<(n + threads - 1) / threads, threads>>>(v, n);
}

void one_block_or_more(float *v, int n)
{
    int threads = std::min(n, 256);
    guarded<<<n / threads, threads>>>(v, n); // expect: kernel-grid-truncated
}

void doubled_sizes(float *v)
{
    for (int n : {1024, 4096, 65536})
        guarded<<<n / 256, 256>>>(v, n);
    const int sizes[] = {256, 512, 1024, 2048, 4096, 8192, 16384, 32768, 65536, 131072};
    for (int i = 0; i < 10; i++)
        guarded<<<sizes[i] / 256, 256>>>(v, sizes[i]);
}

void padded_by_a_loop(float *v, int n)
{
    int size = 256;
    while (size < n)
        size <<= 1;
    guarded<<<size / 256, 256>>>(v, size);
}

void whole_blocks_of_floats(float *v, int blocks, int threads)
{
    int n = blocks * threads;
    guarded<<<n / threads, threads>>>(v, n);
}
