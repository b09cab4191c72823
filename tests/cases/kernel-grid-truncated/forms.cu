__global__ void per_thread(float *v, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        v[i]++;
}

__global__ void per_warp(float *m, int rows)
{
    int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32;
    if (row < rows)
        m[row * 32 + threadIdx.x % 32]++;
}

void at_least_one_block(float *v, int n)
{
    int blocks = n / 256;
    if (blocks == 0)
        blocks++;
    per_thread<<<blocks, 256>>>(v, n); // expect: kernel-grid-truncated
}

void a_warp_for_each_row(float *m, int rows)
{
    per_warp<<<rows / 8, 256>>>(m, rows); // expect: kernel-grid-truncated "multiple of 8"
    per_warp<<<(rows + 7) / 8, 256>>>(m, rows);
}

__global__ void over_the_largest_grid(float *v, int n)
{
    for (int i = blockIdx.x * 256 + threadIdx.x; i < n; i += 64 * 256)
        v[i] = 0;
}

void constant_stride(float *v, int n)
{
    over_the_largest_grid<<<min(n / 256, 64), 256>>>(v, n); // expect: kernel-grid-truncated
    over_the_largest_grid<<<min((n + 255) / 256, 64), 256>>>(v, n);
    over_the_largest_grid<<<64, 256>>>(v, n);
}

void remainder_of_another_product(float *v, int n, int pitch)
{
    if (n * pitch % 4 == 0)
        cudaMemset(v, 0, 16);
    per_thread<<<n / 256, 256>>>(v, n); // expect: kernel-grid-truncated
}
