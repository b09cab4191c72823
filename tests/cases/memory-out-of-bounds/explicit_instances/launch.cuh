template <int Length> __global__ void fill(float *out)
{
    __shared__ float tile[Length];
    tile[threadIdx.y * 32 + threadIdx.x] = 1; // expect: memory-out-of-bounds "which has 64"
    out[threadIdx.y * 32 + threadIdx.x] = tile[threadIdx.y * 32 + threadIdx.x];
}

template <int Length> void launch(float *out)
{
    fill<Length><<<1, dim3(32, 3)>>>(out);
}
