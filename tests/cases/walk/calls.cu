// Deep calls, recursion and handlers.
#include <chrono>
#include <cstdio>

using Clock = std::chrono::steady_clock;

__global__ void clear(float *out)
{
    out[threadIdx.x] = 0;
}

template <int Depth> void nest(float *out)
{
    nest<Depth - 1>(out); // gap: calls nest more than 100 deep
}

template <> void nest<0>(float *out)
{
    clear<<<1, 256>>>(out);
}

void deep(float *out)
{
    auto start = Clock::now();
    nest<60>(out);
    auto stop = Clock::now(); // expect: timer-misses-work
    printf("%ld\n", (long)(stop - start).count());
}

void too_deep(float *out)
{
    nest<120>(out);
}

void halve(float *out, int n)
{
    clear<<<1, 256>>>(out + n);
    if (n > 256)
        halve(out, n / 2); // gap: the recursive call of 'halve'
}

// Recursion that has nothing to do with the GPU hides nothing.
static int factorial(int n)
{
    return n ? n * factorial(n - 1) : 1;
}

void prepare();

void in_a_handler(float *out)
{
    try {
        prepare();
    } catch (...) {
        auto start = Clock::now();
        clear<<<1, 256>>>(out + factorial(3));
        auto stop = Clock::now(); // expect: timer-misses-work
        printf("%ld\n", (long)(stop - start).count());
    }
}

// A handler's wait does not happen on the way that goes on.
void after_a_handler(float *out)
{
    auto start = Clock::now();
    try {
        clear<<<1, 256>>>(out);
    } catch (...) {
        cudaDeviceSynchronize();
    }
    auto stop = Clock::now(); // expect: timer-misses-work
    printf("%ld\n", (long)(stop - start).count());
}
