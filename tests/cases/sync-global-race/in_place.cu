// Threads that are far apart, or that their data choose.
__global__ void reverse(float *values, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        values[i] = values[n - 1 - i]; // expect: sync-global-race
}

__global__ void swap_halves(float *values, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n / 2) {
        float first = values[i];
        values[i] = values[n - 1 - i];
        values[n - 1 - i] = first;
    }
}

__global__ void count_positive(const float *values, int *count, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && values[i] > 0)
        ++*count; // expect: sync-global-race
}

// The keys may all differ.
__global__ void add_for_key(const int *keys, const float *values, float *sum, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && keys[i] == 2)
        *sum += values[i];
}

__global__ void count_for_chosen(const int *chosen, int *count, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && i == *chosen)
        ++*count;
}

void launch(float *values, float *sum, int *keys, int *count, int n)
{
    int blocks = (n + 255) / 256;
    reverse<<<blocks, 256>>>(values, n);
    swap_halves<<<blocks, 256>>>(values, n);
    count_positive<<<blocks, 256>>>(values, count, n);
    add_for_key<<<blocks, 256>>>(keys, values, sum, n);
    count_for_chosen<<<blocks, 256>>>(keys, count, n);
}

__global__ void shares_scale(const int *rows, float *scales, float *out)
{
    int row = rows[blockIdx.x];
    if (threadIdx.x == 0)
        scales[row] = out[0];
    out[1 + blockIdx.x * blockDim.x + threadIdx.x] = scales[row]; // expect: sync-global-race
}

// Two tables may well never name one row.
__global__ void reads_another_scale(const int *written, const int *read, float *scales, float *out)
{
    if (threadIdx.x == 0)
        scales[written[blockIdx.x]] = out[0];
    out[1 + blockIdx.x * blockDim.x + threadIdx.x] = scales[read[blockIdx.x]];
}

void launch_by_rows(int *rows, int *other_rows, float *scales, float *out)
{
    shares_scale<<<8, 256>>>(rows, scales, out);
    reads_another_scale<<<8, 256>>>(rows, other_rows, scales, out);
}
