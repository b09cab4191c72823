// What nvcc takes and clang alone does not. All of it must parse in full.
#include <algorithm>
#include <cuda_fp16.h>
#include <curand_kernel.h>
#include <math.h>

using namespace std;

__managed__ int hits;
__device__ __managed__ float total = 1;

struct Pair {
    int first;
    float second;
};

__global__ void __launch_bounds__(256, 2) child(float *values, const __grid_constant__ Pair pair)
{
    register int i = blockIdx.x * blockDim.x + threadIdx.x;
    curandState state;
    curand_init(1, i, 0, &state);
    float value = __ldcs(values + i) + __expf(pair.second) + sqrt(2.0f) + rsqrtf(3) + curand_uniform(&state);
    __stcs(values + i, min(value, 1.0) + __half2float(__float2half(value)) + std::fabs(value)); // pedantic: kernel-double-math
    atomicAdd(&hits, __shfl_down_sync(-1u, i, 1) + __reduce_add_sync(-1u, i));
}

__global__ void parent(float *values, int blocks)
{
    child<<<blocks, 256>>>(values + threadIdx.x * blocks * 256, Pair{1, 2});
}

int host_math(int a, size_t b, double c)
{
    Pair narrowed = {c, a};
    char *literal = "text";
    if (isfinite(c) && !isnan(c))
        goto done;
    int skipped = literal[0];
done:
    return min(a, 3) + max(b, 2l) + ::min(c, 1.0f) + narrowed.first;
}
