// Returns between an allocation and its release.
#include <cstdio>

bool is_ready();

void plain_return(int n)
{
    float *d;
    cudaMalloc(&d, 128);
    if (n == 0)
        return; // expect: memory-leak "warning: 'plain_return' returns here without releasing 'd'"
    cudaMemset(d, 0, 128);
    cudaFree(d);
}

int with_the_usual_result(int n, int m)
{
    float *d;
    cudaMalloc(&d, 128);
    if (n == 0 || m == 0) {
        return 0; // expect: memory-leak
    }
    cudaFree(d);
    return 0;
}

int error_exits(int n)
{
    float *d;
    cudaMalloc(&d, 128);
    if (n < 0)
        return -1;
    if (n > 100) {
        puts("too many");
        return 0;
    }
    if (!is_ready())
        return 0;
    cudaFree(d);
    return 0;
}

void before_the_allocation(int n)
{
    float *d;
    if (n == 0)
        return;
    cudaMalloc(&d, 128);
    cudaFree(d);
}

void released_on_the_way(int n)
{
    float *d;
    cudaMalloc(&d, 128);
    if (n == 0)
        cudaFree(d);
    if (n == 0)
        return;
    cudaFree(d);
}

void allocated_only_for_the_rest(int n)
{
    float *d = nullptr;
    if (n)
        cudaMalloc(&d, 128);
    if (!n)
        return;
    cudaFree(d);
}
