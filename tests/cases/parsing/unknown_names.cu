// partly analysed
// Faults are still found around unknown names, and what is lost or guessed causes none.
#include "not_installed.h"
#include <cstdio>
#include <omp.h>

EXPORT __global__ void scale(real *values, Settings settings)
{
    values[blockIdx.x * blockDim.x + threadIdx.x] *= settings.factor;
}

void found_despite_guesses(real *values, ui::Window *window)
{
    Settings settings = window->settings;
    double start = omp_get_wtime();
    scale<<<COUNT / THREADS, THREADS>>>(values, settings);
    printf("%f\n", omp_get_wtime() - start); // expect: timer-misses-work
}

void unknown_kernel(float *values)
{
    double start = omp_get_wtime();
    from_the_header<<<64, 256>>>(values);
    printf("%f\n", omp_get_wtime() - start); // expect: timer-misses-work "from_the_header"
}

void unknown_call_may_wait(real *values, Settings settings)
{
    double start = omp_get_wtime();
    scale<<<64, 256>>>(values, settings);
    ui::finish_frame(); // gap: may or may not wait
    printf("%f\n", omp_get_wtime() - start);
}

void broken_statement_may_wait(real *values, Settings settings)
{
    double start = omp_get_wtime();
    scale<<<64, 256>>>(values, settings);
    if (cudaDeviceSynchronize() ! = 0) puts("failed");
    printf("%f\n", omp_get_wtime() - start);
}

__global__ void fields_depend_on_the_thread(Node *nodes, float *out)
{
    int node = blockIdx.x * blockDim.x + threadIdx.x;
    for (int i = nodes[node].first; i < nodes[node].last; i++)
        out[i] = 0;
}

template <int Count> __global__ void fill(float *out)
{
    for (int i = 0; i < Count * Count; i++)
        out[i] = 0;
}

// The value that was guessed for SIDE would make this loop look long.
void guessed_constant_has_no_value(float *out)
{
    fill<SIDE><<<1, 1>>>(out);
}
