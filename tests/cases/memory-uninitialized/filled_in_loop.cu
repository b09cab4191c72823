// The loop fills the slots unless the size is too small for a single trip, and nothing says that it is.
__global__ void shifts(unsigned *v, int length)
{
    __shared__ unsigned last[256];
    for (int trip = 0; trip < length / 256; trip++)
        last[threadIdx.x] = v[trip * 256 + threadIdx.x];
    v[threadIdx.x] = last[threadIdx.x];
}

void shift(unsigned *v, int n)
{
    shifts<<<1, 256>>>(v, n / 4096);
}
