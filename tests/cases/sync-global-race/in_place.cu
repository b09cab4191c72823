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
