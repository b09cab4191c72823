// partly analysed
#include <cub/cub.cuh>
#include <pool/device_array.hpp>
#include <thrust/device_ptr.h>
#include <thrust/sort.h>

__global__ void twice(float *v) { v[threadIdx.x] *= 2; }

void owner_is_a_guessed_class(void *scratch, size_t bytes, const float *in, cudaStream_t stream)
{
    pool::device_array<float> sums(32, stream);
    cub::DeviceScan::InclusiveSum(scratch, bytes, in, sums.data(), 32); // expect: sync-ignored-stream "'sums.data()'"
    twice<<<1, 32, 0, stream>>>(sums.data());
}

void policy_is_a_guessed_class(float *v, cudaStream_t stream)
{
    twice<<<1, 32, 0, stream>>>(v);
    thrust::sort(pool::policy(stream), thrust::device_pointer_cast(v), thrust::device_pointer_cast(v + 32));
}
