// Buffers whose last pointer dies.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

__global__ void scale(float *v, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        v[i] *= 2;
}

void scratch(float *host, int n)
{
    float *d;
    cudaMalloc(&d, n * sizeof(float)); // expect: memory-leak "warning: 'd' is never released, so each call of 'scratch' loses 4 * n bytes"
    cudaMemcpy(d, host, n * sizeof(float), cudaMemcpyHostToDevice);
    scale<<<(n + 255) / 256, 256>>>(d, n);
    cudaMemcpy(host, d, n * sizeof(float), cudaMemcpyDeviceToHost);
}

static float *zeros(int n)
{
    float *d;
    cudaMalloc(&d, n * sizeof(float));
    cudaMemset(d, 0, n * sizeof(float));
    return d;
}

void one_of_two()
{
    float *a = zeros(32);
    float *b = zeros(32); // expect: memory-leak "each call of 'one_of_two' loses 128 bytes"
    cudaMemcpy(a, b, 128, cudaMemcpyDeviceToDevice);
    cudaFree(a);
}

static void step()
{
    float *pinned;
    cudaMallocHost(&pinned, 128); // expect: memory-leak "warning: "
}

static void set_up()
{
    float *d;
    cudaMalloc(&d, 128); // pedantic: memory-leak
}

int main(int argc, char **)
{
    set_up();
    for (int i = 0; i < argc; i++)
        step();
}

__global__ void set_flag(bool *flag) { *flag = true; }

bool lone_scalar()
{
    bool *flag, result;
    cudaMalloc(&flag, sizeof(bool)); // pedantic: memory-leak
    set_flag<<<1, 1>>>(flag);
    cudaMemcpy(&result, flag, sizeof(bool), cudaMemcpyDeviceToHost);
    return result;
}
