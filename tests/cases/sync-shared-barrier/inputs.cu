// Races that show only for some sizes.
#include <cassert>

template <int HEAD> __global__ void per_token(const float *keys, float *out, int batches, int tokens)
{
    __shared__ float key[HEAD];
    float sum = 0;
    for (int t = 0; t < tokens / batches; t++) {
        key[threadIdx.x] = keys[t * HEAD + threadIdx.x]; // expect: sync-shared-barrier
        __syncthreads();
        sum += key[HEAD - 1 - threadIdx.x];
    }
    out[blockIdx.x * HEAD + threadIdx.x] = sum;
}

void attend(const float *keys, float *out, int batches, int tokens, int channels, int heads)
{
    assert(channels % heads == 0);
    if (channels / heads == 96)
        per_token<96><<<batches, channels / heads>>>(keys, out, batches, tokens);
}

__global__ void after_a_shortcut(float *v, int most, int length)
{
    __shared__ float s[128];
    if (length <= most)
        return;
    s[threadIdx.x] = v[threadIdx.x];
    v[threadIdx.x] = s[127 - threadIdx.x]; // expect: sync-shared-barrier
}

void select(float *v, int most, int length)
{
    after_a_shortcut<<<1, 128>>>(v, most, length);
}

__global__ void marks_quantiles(int *out, float offset, int n)
{
    __shared__ int marks[4096];
    for (int i = threadIdx.x; i < 4096; i += blockDim.x)
        marks[i] = -1;
    float step = (1 - 2 * offset) / 255;
    marks[(int)((offset + threadIdx.x * step) * (min(n, 4096) - 1))] = threadIdx.x; // expect: sync-shared-barrier
    __syncthreads();
    out[threadIdx.x] = marks[threadIdx.x];
}

void estimate(int *out, float offset, int n)
{
    marks_quantiles<<<1, 256>>>(out, offset, n);
}
