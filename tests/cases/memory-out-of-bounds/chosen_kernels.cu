// Kernels that are launched through a pointer.
template <int Length> __global__ void fill(float *out)
{
    __shared__ float tile[Length];
    tile[threadIdx.x] = 1; // expect: memory-out-of-bounds "element 64"
    out[threadIdx.x] = tile[threadIdx.x];
}

void picks_too_small(float *out, bool is_small)
{
    void (*kernel)(float *) = is_small ? fill<64> : fill<128>;
    kernel<<<1, 128>>>(out);
}

template <int Length> __global__ void clear(float *out)
{
    __shared__ float tile[Length];
    tile[threadIdx.x] = 0;
    out[threadIdx.x] = tile[threadIdx.x];
}

void picks_by_size(float *out, int n)
{
    void (*kernel)(float *) = nullptr;
    if (n <= 64)
        kernel = clear<64>;
    else if (n <= 512)
        kernel = clear<512>;
    kernel<<<1, n <= 64 ? 64 : 512>>>(out);
}

// No block that is guessed divides by 12, and the caller's will.
__global__ void shares_out_rows(float *out)
{
    __shared__ float table[12][256];
    int width = blockDim.x / 12;
    table[threadIdx.x / width][threadIdx.x % width] = 1;
    out[threadIdx.x] = table[threadIdx.x / width][threadIdx.x % width];
}
