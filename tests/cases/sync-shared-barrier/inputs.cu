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

// The table's entries may all be small enough for each thread to stay in its own row.
__global__ void permutes_own_row(float *v, const int *order)
{
    __shared__ float rows[64 * 32];
    float *row = rows + 32 * threadIdx.x + threadIdx.x % 2;
    for (int i = 0; i < 8; i++)
        row[i] = v[8 * threadIdx.x + i];
    for (int i = 0; i < 8; i++)
        v[8 * threadIdx.x + i] = row[order[i]];
}

void permute(float *v, const int *order)
{
    permutes_own_row<<<1, 64>>>(v, order);
}

// With no launch in sight, a kernel that shuffles has a warp for each row.
__global__ void __launch_bounds__(128) sums_rows(float *v)
{
    __shared__ float sums[4][32];
    float sum = v[threadIdx.y * 32 + threadIdx.x];
    sums[threadIdx.y][threadIdx.x] = sum + __shfl_xor_sync(~0u, sum, 16);
    __syncwarp();
    v[threadIdx.y * 32 + threadIdx.x] = sums[threadIdx.y][31 - threadIdx.x];
}

__global__ void overruns_neighbours(float *v)
{
    __shared__ float s[512];
    s[threadIdx.x] = 0;
    s[threadIdx.x + 1] = 1; // expect: sync-shared-barrier
    s[threadIdx.x + 2] = 2;
    s[threadIdx.x + 3] = 3;
    __syncthreads();
    v[threadIdx.x] = s[threadIdx.x];
}

void overrun(float *v)
{
    overruns_neighbours<<<1, 128>>>(v);
}

// Arrays that are carved out of one buffer run into each other only if `steps` is more than it was made for.
__global__ void __launch_bounds__(128) carves_its_arrays(float *v, int steps)
{
    extern __shared__ float buffer[];
    float *times = buffer, *values = buffer + 8;
    values[threadIdx.x] = v[threadIdx.x];
    if (threadIdx.x < steps)
        times[threadIdx.x] = v[threadIdx.x] + 1;
    __syncthreads();
    v[threadIdx.x] = times[0] * values[127 - threadIdx.x];
}

__global__ void job_for_each_block(float *v)
{
    __shared__ float s[64];
    s[threadIdx.x] = v[threadIdx.x];
    switch (blockIdx.x) {
    case 5:
        v[64 + threadIdx.x] = s[63 - threadIdx.x]; // expect: sync-shared-barrier
        break;
    }
}

void do_jobs(float *v)
{
    job_for_each_block<<<8, 64>>>(v);
}

__global__ void after_a_wait_in_each_trip(float *v, volatile int *ready, int rounds)
{
    __shared__ float total;
    for (int round = 0; round < rounds; round++) {
        if (threadIdx.x == 0)
            while (*ready <= round) {
            }
        __syncthreads();
        if (threadIdx.x == 0)
            total = round;
        v[round * 64 + threadIdx.x] = total; // expect: sync-shared-barrier
    }
}

void wait_in_rounds(float *v, int *ready, int rounds)
{
    after_a_wait_in_each_trip<<<1, 64>>>(v, ready, rounds);
}
