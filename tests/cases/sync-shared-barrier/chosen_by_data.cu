// Stores that only the threads with certain data make.
__global__ void reads_flag_early(const int *keys, int *out, int wanted)
{
    __shared__ int found;
    if (threadIdx.x == 0)
        found = 0;
    __syncthreads();
    if (keys[threadIdx.x] == wanted)
        found = 1;
    out[threadIdx.x] = found; // expect: sync-shared-barrier
}

__global__ void clears_flag_late(const int *keys, int *out, int wanted)
{
    __shared__ int found;
    if (threadIdx.x == 0)
        found = 0;
    if (keys[threadIdx.x] == wanted)
        found = 1; // expect: sync-shared-barrier
    __syncthreads();
    out[threadIdx.x] = found;
}

__global__ void raises_flag(const int *keys, int *out, int wanted)
{
    __shared__ int found;
    if (threadIdx.x == 0)
        found = 0;
    __syncthreads();
    if (keys[threadIdx.x] == wanted)
        found = 1;
    __syncthreads();
    out[threadIdx.x] = found;
}

// All threads see the same key, so each that reads the flag has raised it.
__global__ void all_raise_flag(const int *keys, int *out, int wanted)
{
    __shared__ int found;
    if (threadIdx.x == 0)
        found = 0;
    __syncthreads();
    if (keys[0] == wanted)
        found = 1;
    out[threadIdx.x] = found;
}

__global__ void reads_winner_early(const float *scores, int *out)
{
    __shared__ int winner;
    if (ilogbf(scores[threadIdx.x]) > 3)
        winner = threadIdx.x;
    out[threadIdx.x] = winner; // expect: sync-shared-barrier
}

__global__ void only_winner_reads(const float *scores, int *out)
{
    __shared__ int winner;
    if (ilogbf(scores[threadIdx.x]) > 3) {
        winner = threadIdx.x;
        out[0] = winner;
    }
}

__global__ void bins_texels(cudaTextureObject_t image, int *out)
{
    __shared__ int bins[256];
    bins[threadIdx.x] = 0;
    atomicAdd(&bins[(int)(tex1D<float>(image, threadIdx.x) * 255)], 1); // expect: sync-shared-barrier
    __syncthreads();
    out[threadIdx.x] = bins[threadIdx.x];
}

// The shuffles take the value that was read, so the read is over.
__global__ void broadcasts_sum(const float *in, float *out)
{
    __shared__ float sums[32];
    if (threadIdx.x < 32)
        sums[threadIdx.x] = in[threadIdx.x];
    __syncthreads();
    if (threadIdx.x < 32) {
        float sum = sums[threadIdx.x];
        for (int step = 16; step; step /= 2)
            sum += __shfl_xor_sync(~0u, sum, step);
        if (threadIdx.x == 31)
            sums[0] = sum; // pedantic: sync-shared-barrier
    }
    __syncthreads();
    out[threadIdx.x] = sums[0];
}

void launch(int *keys, float *in, int *out, float *sums, int wanted, cudaTextureObject_t image)
{
    reads_flag_early<<<1, 256>>>(keys, out, wanted);
    clears_flag_late<<<1, 256>>>(keys, out, wanted);
    raises_flag<<<1, 256>>>(keys, out, wanted);
    all_raise_flag<<<1, 256>>>(keys, out, wanted);
    reads_winner_early<<<1, 256>>>(in, out);
    only_winner_reads<<<1, 256>>>(in, out);
    bins_texels<<<1, 256>>>(image, out);
    broadcasts_sum<<<1, 256>>>(in, sums);
}

// The first block enters for certain, so the other blocks leave no gap.
__global__ void first_block_sums(const float *in, float *out)
{
    __shared__ float values[64];
    if (blockIdx.x == 0) {
        values[threadIdx.x] = in[threadIdx.x];
        __syncthreads();
        out[threadIdx.x] = values[63 - threadIdx.x];
    }
}

// No made-up length is that great.
__global__ void by_length(const int *lengths, float *out)
{
    __shared__ float values[64];
    if (lengths[blockIdx.x] < 1 << 28) {
        values[threadIdx.x] = 0;
    } else {
        values[threadIdx.x] = out[threadIdx.x];
        out[64 + threadIdx.x] = values[63 - threadIdx.x]; // expect: sync-shared-barrier
    }
}

// Its bounds allow one row, whatever the caller computes.
__global__ void __launch_bounds__(32) one_row(float *out)
{
    __shared__ float values[32];
    values[threadIdx.x] = threadIdx.y;
    __syncwarp();
    out[threadIdx.x] = values[31 - threadIdx.x];
}

void launch_more(int *lengths, float *in, float *out, int blocks, int width, int rows)
{
    first_block_sums<<<blocks, 64>>>(in, out);
    by_length<<<1, 64>>>(lengths, out);
    one_row<<<1, dim3(32, rows / width)>>>(out);
}
