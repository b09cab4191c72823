// Each instance whose code differs is walked, launched or not.
template <bool All> __global__ void meet(float *out)
{
    if (All || threadIdx.x % 2)
        __syncthreads(); // expect: sync-divergent-barrier
    out[threadIdx.x] = 0;
    __syncthreads();
}

template __global__ void meet<true>(float *);
template __global__ void meet<false>(float *);

template <bool All> __global__ void listed(float *out)
{
    if (All || threadIdx.x % 2)
        __syncthreads(); // expect: sync-divergent-barrier
    out[threadIdx.x] = 0;
    __syncthreads();
}

using Kernel = void (*)(float *);

void from_a_table(float *out, int which)
{
    static const Kernel kernels[] = {listed<true>, listed<false>};
    kernels[which]<<<1, 128>>>(out);
}

// Eighty instances with one shape cost what one does, and leave no gap.
template <int Tag> __global__ void clear(float *out)
{
    out[threadIdx.x] = 0;
}

#define F(n) clear<n><<<1, 32>>>(out);
#define TEN(n) F(n##0) F(n##1) F(n##2) F(n##3) F(n##4) F(n##5) F(n##6) F(n##7) F(n##8) F(n##9)

void dispatch(float *out)
{
    TEN(1) TEN(2) TEN(3) TEN(4) TEN(5) TEN(6) TEN(7) TEN(8)
}

__device__ float from_neighbour(float *tile) // gap: no kernel in sight calls it
{
    return tile[threadIdx.x ^ 1];
}

// One thread's arithmetic has nothing to check.
__device__ float square(float x)
{
    return x * x;
}
