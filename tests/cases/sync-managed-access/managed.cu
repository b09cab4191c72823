#include <cstdio>

__global__ void scale(float *out, const float *in, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        out[i] = 2 * in[i];
}

__global__ void scale_rows(float *out, int w, int h)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y;
    if (x < w && y < h)
        out[y * w + x] = 1;
}

__global__ void histogram(int *bins, const int *keys) { atomicAdd(&bins[keys[threadIdx.x]], 1); }

__managed__ int counter;
__global__ void count() { atomicAdd(&counter, 1); }
__global__ void signal(volatile int *flag, float *out) { out[0] = 1, *flag = 1; }

struct Model {
    float *weights;
    int steps, version;
};
__global__ void train(Model *model) { model->weights[threadIdx.x] = model->steps; }

template <class T> static T *managed(size_t count)
{
    T *buffer;
    cudaMallocManaged(&buffer, count * sizeof(T));
    return buffer;
}

void reads_the_result(int n)
{
    float *in = managed<float>(n), *out = managed<float>(n);
    scale<<<(n + 255) / 256, 256>>>(out, in, n);
    for (int i = 0; i < n; i++)
        printf("%f\n", out[i]); // expect: sync-managed-access "managed memory"
}

void changes_the_input(int n)
{
    float *in = managed<float>(n), *out = managed<float>(n);
    scale<<<(n + 255) / 256, 256>>>(out, in, n);
    in[0] = 1; // expect: sync-managed-access "overwrites"
}

void reads_an_image(int w, int h)
{
    float *out = managed<float>(w * h);
    scale_rows<<<dim3((w + 31) / 32, h), 32>>>(out, w, h);
    printf("%f\n", out[w * h - 1]); // expect: sync-managed-access
}

void reads_a_histogram(int *keys)
{
    int *bins = managed<int>(16);
    histogram<<<1, 256>>>(bins, keys);
    for (int i = 0; i < 16; i++)
        printf("%d\n", bins[i]); // expect: sync-managed-access
}

void reads_a_variable()
{
    count<<<1, 256>>>();
    printf("%d\n", counter); // expect: sync-managed-access "'counter'"
}

void reads_through_a_struct()
{
    Model *model = managed<Model>(1);
    model->weights = managed<float>(256);
    train<<<1, 256>>>(model);
    printf("%f\n", model->weights[3]); // expect: sync-managed-access
}

void waits_first(int n)
{
    float *in = managed<float>(n), *out = managed<float>(n);
    scale<<<(n + 255) / 256, 256>>>(out, in, n);
    cudaDeviceSynchronize();
    printf("%f\n", out[0]);
}

void both_read(int n)
{
    float *in = managed<float>(n), *out = managed<float>(n);
    scale<<<(n + 255) / 256, 256>>>(out, in, n);
    printf("%f\n", in[0]);
}

void shares_the_work(int n)
{
    float *in = managed<float>(2 * n), *out = managed<float>(2 * n);
    scale<<<(n + 255) / 256, 256>>>(out, in, n);
    for (int i = n; i < 2 * n; i++)
        out[i] = 2 * in[i];
}

void another_field()
{
    Model *model = managed<Model>(1);
    model->weights = managed<float>(256);
    train<<<1, 256>>>(model);
    model->version++;
}

void polls_a_flag()
{
    volatile int *flag = managed<int>(1);
    float *out = managed<float>(1);
    signal<<<1, 1>>>(flag, out);
    while (!*flag) {
    }
    printf("%f\n", out[0]);
}

void another_buffer(int n)
{
    float *in = managed<float>(n), *out = managed<float>(n), *other = managed<float>(n);
    scale<<<(n + 255) / 256, 256>>>(out, in, n);
    other[0] = 1;
}
