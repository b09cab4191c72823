// How much the earlier work weighs.
#include <chrono>
#include <cstdio>

using Clock = std::chrono::steady_clock;
__global__ void blur(float *image) { image[blockIdx.x * 256 + threadIdx.x] *= 0.5f; }
__global__ void prepare(float *image) { image[blockIdx.x * 256 + threadIdx.x] = 1; }
__global__ void hold(volatile int *go) { while (!*go) {} }

#define STOP cudaDeviceSynchronize(); printf("%ld\n", (long)(Clock::now() - start).count())

void warm_up_ahead_of(float *d, int runs)
{
    blur<<<64, 256>>>(d);
    auto start = Clock::now(); // pedantic: timer-absorbs-work
    for (int i = 0; i < runs; i++)
        blur<<<64, 256>>>(d);
    STOP;
}

void ten_ahead_of_a_hundred(float *d)
{
    for (int i = 0; i < 10; i++)
        blur<<<64, 256>>>(d);
    auto start = Clock::now(); // expect: timer-absorbs-work
    for (int i = 0; i < 100; i++)
        blur<<<64, 256>>>(d);
    STOP;
}

void another_kernel_ahead_of_a_hundred(float *d)
{
    prepare<<<64, 256>>>(d);
    auto start = Clock::now(); // expect: timer-absorbs-work
    for (int i = 0; i < 100; i++)
        blur<<<64, 256>>>(d);
    STOP;
}

void large_fill(float *d)
{
    cudaMemset(d, 0, 64 << 20);
    auto start = Clock::now(); // expect: timer-absorbs-work "'cudaMemset'"
    blur<<<64, 256>>>(d);
    STOP;
}

void fill_of_unknown_size(float *d, size_t bytes)
{
    cudaMemset(d, 0, bytes);
    auto start = Clock::now(); // pedantic: timer-absorbs-work
    blur<<<64, 256>>>(d);
    STOP;
}

void small_fill(float *d)
{
    cudaMemset(d, 0, 1 << 20);
    auto start = Clock::now();
    blur<<<64, 256>>>(d);
    STOP;
}

void kernel_holds_the_stream_for_the_timer(float *d, volatile int *go)
{
    hold<<<1, 1>>>(go);
    auto start = Clock::now();
    blur<<<64, 256>>>(d);
    *go = 1;
    STOP;
}
