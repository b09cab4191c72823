__global__ void unknown_rows(float *out, int rows)
{
    for (int row = blockIdx.x * 8 + threadIdx.x / 32; row < rows; row += gridDim.x * 8) {
        out[row * 32 + threadIdx.x % 32] = row;
        __syncthreads(); // pedantic: sync-divergent-barrier
    }
}

__global__ void uneven_rows(float *out, int rows)
{
    for (int row = blockIdx.x * 8 + threadIdx.x / 32; row < rows; row += gridDim.x * 8) {
        out[row * 32 + threadIdx.x % 32] = row;
        __syncthreads(); // pedantic: sync-divergent-barrier
    }
}

void run(float *out, int rows)
{
    unknown_rows<<<4, 256>>>(out, rows);
    uneven_rows<<<4, 256>>>(out, 100);
}
