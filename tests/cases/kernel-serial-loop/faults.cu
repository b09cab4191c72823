#include <cmath>

__global__ void plain(float *c, const float *a, const float *b, int n)
{
    for (int i = 0; i < n; i++) // expect: kernel-serial-loop "each of 1024 threads of kernel 'plain' makes all 'n' trips"
        c[i] = a[i] + b[i];
}

__global__ void index_is_not_used(float *v, int n)
{
    int index = blockIdx.x * blockDim.x + threadIdx.x;
    for (int i = 0; i < n; i++) // expect: kernel-serial-loop
        v[i] *= 2;
}

__global__ void index_only_guards(float *v, int n)
{
    int index = blockIdx.x * blockDim.x + threadIdx.x;
    if (index >= n)
        return;
    for (int i = 0; i < n; i++) // expect: kernel-serial-loop
        v[i] = sqrtf(v[i]);
}

__global__ void index_is_shadowed(float *v, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        for (i = 0; i < n; i++) // expect: kernel-serial-loop
            v[i] = 0;
}

__global__ void first_thread_of_every_block(float *v, int n)
{
    if (threadIdx.x == 0)
        for (int i = 1; i < n; i++) // expect: kernel-serial-loop "each of 4 threads"
            v[i] += v[i - 1];
}

__global__ void histogram(const unsigned char *bytes, int n, int *bins)
{
    for (int i = 0; i < n; i++) // expect: kernel-serial-loop
        atomicAdd(&bins[bytes[i]], 1);
}

__global__ void total(const float *v, int n, float *out)
{
    float sum = 0;
    for (int i = 0; i < n; i++) // expect: kernel-serial-loop
        sum += v[i];
    *out = sum;
}

__global__ void normalise(const float *v, int n, float *out)
{
    int index = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0;
    for (int i = 0; i < n; i++) // expect: kernel-serial-loop
        sum += expf(v[i]);
    if (index < n)
        out[index] = expf(v[index]) / sum;
}

__global__ void everyone_fills_the_tile(const float *v, float *out)
{
    __shared__ float tile[2048];
    for (int i = 0; i < 2048; i++) // expect: kernel-serial-loop
        tile[i] = v[blockIdx.x * 2048 + i];
    __syncthreads();
    out[blockIdx.x * blockDim.x + threadIdx.x] = tile[threadIdx.x * 7];
}

__global__ void block_for_each_row(float *m, int columns)
{
    int lane = threadIdx.x;
    float *row = m + blockIdx.x * columns;
    for (int c = 0; c < columns; c++) // expect: kernel-serial-loop "each of 256 threads"
        row[c] = 0;
}

struct Span {
    float *first, *last;
    __device__ float *begin() const { return first; }
    __device__ float *end() const { return last; }
};

__global__ void iterators(Span span)
{
    for (float *x = span.begin(); x != span.end(); ++x) // expect: kernel-serial-loop
        *x = 0;
}

#define FOR(i, n) for (int i = 0; i < (n); i++)

template <class T> __device__ void product(T *c, const T *a, const T *b, int n)
{
    FOR(i, n) // expect: kernel-serial-loop
        FOR(j, n) {
            T sum = 0;
            FOR(k, n) sum += a[i * n + k] * b[k * n + j];
            c[i * n + j] = sum;
        }
}

template <class T> __global__ void multiply(T *c, const T *a, const T *b, int n) { product(c, a, b, n); }

__global__ void with_assembly(unsigned *v, int n)
{
    for (int i = 0; i < n; i++) { // expect: kernel-serial-loop
        unsigned reversed;
        asm("brev.b32 %0, %1;" : "=r"(reversed) : "r"(v[i]));
        v[i] = reversed;
    }
}

__global__ void with_sincos(float *sines, float *cosines, int n)
{
    for (int i = 0; i < n; i++) { // expect: kernel-serial-loop
        float s, c;
        sincosf(0.1f * i, &s, &c);
        sines[i] = s;
        cosines[i] = c;
        __syncthreads();
    }
}

__global__ void stride_without_start(float *v, int n)
{
    for (int i = 0; i < n; i += blockDim.x * gridDim.x) // expect: kernel-serial-loop
        v[i] = 0;
}

void launch(float *v, double *d, int *bins, unsigned char *bytes, int n)
{
    plain<<<4, 256>>>(v, v, v, n);
    index_is_not_used<<<(n + 255) / 256, 256>>>(v, n);
    index_only_guards<<<(n + 255) / 256, 256>>>(v, n);
    index_is_shadowed<<<(n + 255) / 256, 256>>>(v, n);
    first_thread_of_every_block<<<4, 256>>>(v, n);
    histogram<<<4, 256>>>(bytes, n, bins);
    total<<<n, 1>>>(v, n, v + n);
    normalise<<<(n + 255) / 256, 256>>>(v, n, v + n);
    everyone_fills_the_tile<<<4, 256>>>(v, v);
    block_for_each_row<<<64, 256>>>(v, n);
    iterators<<<4, 256>>>(Span{v, v + n});
    multiply<<<dim3(4, 4), dim3(16, 16)>>>(v, v, v, 64);
    multiply<<<dim3(4, 4), dim3(16, 16)>>>(d, d, d, 64);
    with_assembly<<<4, 256>>>((unsigned *)v, n);
    with_sincos<<<4, 256>>>(v, v + n, n);
    stride_without_start<<<4, 32>>>(v, n);
}

__global__ void never_launched(float *v, int n)
{
    for (int i = 0; i < n; i++) // expect: kernel-serial-loop
        v[i] = 0;
}
