// Fresh buffers that get their values first.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cuda.h>
#include <vector>

__global__ void add(float *sum, const float *v)
{
    sum[threadIdx.x] += v[threadIdx.x];
}

void fill(float *d);
void fill_all();
float *shared_state;

__global__ void clear(float *v)
{
    v[threadIdx.x] = 0;
}

void by_each_means(const float *host)
{
    float *a, *b, *c, *d;
    cudaMalloc(&a, 128);
    cudaMalloc(&b, 128);
    cudaMalloc(&c, 128);
    cudaMalloc(&d, 128);
    cudaMemset(a, 0, 128);
    cudaMemcpy(b, host, 128, cudaMemcpyHostToDevice);
    clear<<<1, 32>>>(c);
    fill(d);
    add<<<1, 32>>>(a, b);
    add<<<1, 32>>>(c, d);
}

void out_of_sight(const float *v)
{
    cudaMalloc(&shared_state, 128);
    float *sum = shared_state;
    fill_all();
    add<<<1, 32>>>(sum, v);
}

void on_some_path(const float *v, bool is_first)
{
    float *sum;
    cudaMalloc(&sum, 128);
    if (is_first)
        cudaMemset(sum, 0, 128);
    add<<<1, 32>>>(sum, v);
}

__global__ void total(float *sum, const float *v, int n)
{
    sum[threadIdx.x] = 0;
    for (int i = 0; i < n; i++)
        sum[threadIdx.x] += v[i];
}

__global__ void blend(float *out, const float *v, float beta)
{
    float old = beta != 0 ? out[threadIdx.x] : 0;
    out[threadIdx.x] = v[threadIdx.x] + beta * old;
}

__global__ void chain(float *out, int n)
{
    for (int i = 0; i < n; i++)
        out[32 * i + threadIdx.x] = i ? out[32 * (i - 1) + threadIdx.x] + 1 : 0;
}

__global__ void claim(int *slots)
{
    atomicExch(&slots[threadIdx.x], 1);
}

void by_the_kernel_itself(const float *v, int n, float beta)
{
    float *a, *b, *c;
    int *slots;
    cudaMalloc(&a, 128);
    cudaMalloc(&b, 128);
    cudaMalloc(&c, n * 128);
    cudaMalloc(&slots, 128);
    total<<<1, 32>>>(a, v, n);
    blend<<<1, 32>>>(b, v, beta);
    chain<<<1, 32>>>(c, n);
    claim<<<1, 32>>>(slots);
}

__global__ void clear_rows(float **rows)
{
    rows[blockIdx.x][threadIdx.x] = 0;
}

void through_a_table(float **table, const float *v)
{
    float *sum;
    cudaMalloc(&sum, 128);
    cudaMemcpy(table, &sum, sizeof sum, cudaMemcpyHostToDevice);
    clear_rows<<<1, 32>>>(table);
    add<<<1, 32>>>(sum, v);
}

void either_of_two(const float *v, bool first)
{
    float *a, *b;
    cudaMalloc(&a, 128);
    cudaMalloc(&b, 128);
    clear<<<1, 32>>>(first ? a : b);
    if (first)
        add<<<1, 32>>>(a, v);
}

void managed_and_set_by_the_host(const float *v)
{
    float *by_hand, *by_memset;
    cudaMallocManaged(&by_hand, 128);
    cudaMallocManaged(&by_memset, 128);
    for (int i = 0; i < 32; i++)
        by_hand[i] = 0;
    memset(by_memset, 0, 128);
    add<<<1, 32>>>(by_hand, by_memset);
}

__global__ void answer(int *verdict, const float *v)
{
    if (v[threadIdx.x] < 0)
        *verdict = 1;
    else
        *verdict = 0;
}

__global__ void locate(int *index, const float *v, float best)
{
    if (v[threadIdx.x] == best)
        *index = threadIdx.x;
}

__global__ void sign_off(int *done)
{
    if (threadIdx.x == 0)
        *done = 1;
}

void results_that_are_always_set(int *host, const float *v, float best)
{
    int *verdict, *index, *done;
    cudaMalloc(&verdict, sizeof(int));
    cudaMalloc(&index, sizeof(int));
    cudaMalloc(&done, sizeof(int));
    answer<<<1, 1>>>(verdict, v);
    locate<<<1, 32>>>(index, v, best);
    sign_off<<<1, 32>>>(done);
    cudaMemcpy(host, verdict, sizeof(int), cudaMemcpyDeviceToHost);
    cudaMemcpy(host, index, sizeof(int), cudaMemcpyDeviceToHost);
    cudaMemcpy(host, done, sizeof(int), cudaMemcpyDeviceToHost);
}

void the_copy_itself_is_measured(float *host)
{
    float *d;
    cudaMalloc(&d, 128);
    cudaMemcpy(host, d, 128, cudaMemcpyDeviceToHost);
}

struct Total {
    float sum = 0;
};

void managed_in_other_ways(float *out)
{
    volatile float *flags;
    Total *total;
    cudaMallocManaged((float **)&flags, 128);
    cudaMallocManaged(&total, 128);
    flags[0] = 0;
    new (total) Total;
    add<<<1, 1>>>(out, (float *)flags);
    add<<<1, 1>>>(out, &total->sum);
}

void by_a_kernel_that_is_loaded(CUfunction kernel, float *sum)
{
    float *v;
    cudaMalloc(&v, 128);
    void *arguments[] = {&v};
    cuLaunchKernel(kernel, 1, 1, 1, 32, 1, 1, 0, 0, arguments, nullptr);
    add<<<1, 32>>>(sum, v);
}
