// A size that was rounded with bit operations is meant to divide evenly among the threads.
__global__ void smooth(float *values, int n)
{
    __shared__ float tile[256];
    for (int i = blockIdx.x * 256 + threadIdx.x; i < n; i += gridDim.x * 256) {
        tile[threadIdx.x] = values[i];
        __syncthreads();
        values[i] = tile[255 - threadIdx.x];
        __syncthreads();
    }
}

static int power_of_two_from(int n)
{
    if (!(n & (n - 1)))
        return n;
    while (n & (n - 1))
        n &= n - 1;
    return n << 1;
}

void by_clearing_bits(float *values, int n)
{
    smooth<<<32, 256>>>(values, power_of_two_from(n));
}

void by_exponent(float *values, int bits)
{
    smooth<<<32, 256>>>(values, 1 << bits);
}

void by_mask(float *values, int n)
{
    smooth<<<32, 256>>>(values, (n + 255) & ~255);
}
