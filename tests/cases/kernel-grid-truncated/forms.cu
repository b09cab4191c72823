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
