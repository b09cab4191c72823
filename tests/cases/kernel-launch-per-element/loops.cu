#include <cublas_v2.h>
#include <utility>
#include <vector>

#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)

__global__ void square(float *x) { *x *= *x; }
__global__ void square_at(float *v, int i) { v[i] *= v[i]; }
__global__ void set(float *v, int i, float value) { v[i] = value; }
__global__ void accumulate(float *sum, const float *v, int i) { atomicAdd(sum, v[i]); }

__global__ void scale_row(float *m, int row, int width)
{
    if (INDEX < width)
        m[row * width + INDEX] *= 2;
}

__global__ void row_sum(const float *row, int width, float *sum)
{
    __shared__ float parts[128];
    parts[threadIdx.x] = 0;
    for (int x = threadIdx.x; x < width; x += blockDim.x)
        parts[threadIdx.x] += row[x];
    __syncthreads();
    if (threadIdx.x == 0) {
        for (int i = 1; i < 128; i++)
            parts[0] += parts[i];
        *sum = parts[0];
    }
}

struct Particle {
    float x, speed;
};

__global__ void move(Particle *p) { p->x += p->speed; }

void by_pointer(float *v, int n)
{
    for (float *p = v; p != v + n; p++)
        square<<<1, 1>>>(p); // expect: kernel-launch-per-element "with one thread, for one element"
}

void by_index(float *v)
{
    int i = 0;
    while (i < 10000) {
        square_at<<<1, 1>>>(v, i++); // expect: kernel-launch-per-element "10000 times"
        cudaDeviceSynchronize();
    }
}

void from_the_host(float *v, const std::vector<float> &values)
{
    for (size_t i = 0; i < values.size(); i++)
        set<<<1, 1>>>(v, i, values[i]); // expect: kernel-launch-per-element
}

void into_a_sum(float *sum, float *v, int n)
{
    for (int i = 0; i < n; i++)
        accumulate<<<1, 1>>>(sum, v, i); // expect: kernel-launch-per-element
}

void by_row(float *m)
{
    for (int y = 0; y < 1080; y++)
        scale_row<<<(1920 + 255) / 256, 256>>>(m, y, 1920); // expect: kernel-launch-per-element "2048 threads"
}

void by_row_of_runtime_width(float *m, int width, int height)
{
    for (int y = height - 1; y >= 0; y--)
        scale_row<<<1, width>>>(m, y, width); // expect: kernel-launch-per-element
}

void by_row_in_blocks(float *m, int width, int height)
{
    for (int y = 0; y < height; y++)
        scale_row<<<(width + 255) / 256, 256>>>(m, y, width);
}

void reduces_rows(float *m, float *sums, int width, int height)
{
    for (int y = 0; y < height; y++)
        row_sum<<<1, 128>>>(m + y * width, width, &sums[y]); // expect: kernel-launch-per-element
}

void nested(float *m)
{
    for (int y = 0; y < 40; y++)
        for (int x = 0; x < 50; x++)
            square<<<1, 1>>>(m + y * 50 + x); // expect: kernel-launch-per-element "2000 times"
}

void within_time_steps(Particle *particles, int n)
{
    for (int t = 0; t < 100; t++)
        for (int i = 0; i < n; i++)
            move<<<1, 1>>>(particles + i); // expect: kernel-launch-per-element
}

static void square_one(float *x) { square<<<1, 1>>>(x); }

void through_a_helper(float *v, int n)
{
    for (int i = 0; i < n; i++)
        square_one(v + i); // expect: kernel-launch-per-element
}

void through_a_staging_buffer(float *host, float *row, int height)
{
    for (int y = 0; y < height; y++) {
        cudaMemcpy(row, host + y * 256, 256 * sizeof(float), cudaMemcpyHostToDevice);
        scale_row<<<1, 256>>>(row, 0, 256); // expect: kernel-launch-per-element
        cudaMemcpy(host + y * 256, row, 256 * sizeof(float), cudaMemcpyDeviceToHost);
    }
}

void in_four_streams(float *v, cudaStream_t *streams)
{
    for (int i = 0; i < 10000; i++)
        square<<<1, 1, 0, streams[i % 4]>>>(v + i); // expect: kernel-launch-per-element
}

__global__ void step(float *state, int t) { state[INDEX] += t; }
__global__ void record(float *history, int t, const float *state) { history[t] = *state; }
__global__ void recur(float *v, int t) { v[t] = v[t - 1] / 2; }
__global__ void next_row(float *m, int y, int width) { m[y * width + INDEX] += m[(y - 1) * width + INDEX]; }
__global__ void feed(float *state, const float *input) { state[INDEX] += input[INDEX]; }
__global__ void diffuse(float *to, const float *from) { to[INDEX] = from[INDEX + 1]; }
__global__ void slide(float *v, int k) { v[k + threadIdx.x] *= 2; }

__global__ void eliminate(float *m, int k, int n)
{
    m[(k + 1 + threadIdx.x) * n + k] /= m[k * n + k];
}

void time_steps(float *state, float *other, float *history, int steps)
{
    for (int t = 0; t < steps; t++)
        step<<<1, 64>>>(state, t);
    for (int t = 0; t < steps; t++) {
        step<<<1024, 256>>>(state, t);
        record<<<1, 1>>>(history, t, state);
    }
    for (int t = 0; t < steps; t++) {
        step<<<1, 64>>>(state, t);
        record<<<1, 1>>>(history, t, state);
    }
    for (int t = 0; t < steps; t++)
        feed<<<1, 64>>>(state, history + 64 * t);
    for (int t = 0; t < steps; t++) {
        diffuse<<<1, 64>>>(other, state);
        std::swap(state, other);
    }
    for (int t = 0; t < steps; t++)
        diffuse<<<1, 64>>>(state + t % 2 * 64, state + (t + 1) % 2 * 64);
}

void dependent_trips(float *m, int n)
{
    for (int t = 1; t < n; t++)
        recur<<<1, 1>>>(m, t);
    for (int y = 1; y < n; y++)
        next_row<<<1, 256>>>(m, y, 256);
    for (int k = 0; k < n; k++)
        eliminate<<<1, 256>>>(m, k, n);
    for (int k = 0; k < n; k++)
        slide<<<1, 256>>>(m, k);
}

void few_or_large(float *m, int n, cudaStream_t *streams)
{
    for (int i = 0; i < 16; i++)
        square<<<1, 1>>>(m + i);
    for (int y = 0; y < n; y++)
        scale_row<<<4096, 256>>>(m, y, 1 << 20);
    for (int i = 0; i < n; i++)
        square<<<1, 1, 0, streams[i]>>>(m + i);
}

void beside_a_library(cublasHandle_t handle, float *v, float *history, int steps)
{
    float half = 0.5f;
    for (int t = 0; t < steps; t++) {
        cublasSscal(handle, 1000, &half, v, 1);
        record<<<1, 1>>>(history, t, v);
    }
}
