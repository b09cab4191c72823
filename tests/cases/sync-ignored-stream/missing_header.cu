// partly analysed
#include <cub/cub.cuh>
#include <pool/device_array.hpp>

__global__ void twice(float *v) { v[threadIdx.x] *= 2; }

void owner_is_a_guessed_class(void *scratch, size_t bytes, const float *in, cudaStream_t stream)
{
    pool::device_array<float> sums(32, stream);
    cub::DeviceScan::InclusiveSum(scratch, bytes, in, sums.data(), 32); // expect: sync-ignored-stream "'sums.data()'"
    twice<<<1, 32, 0, stream>>>(sums.data());
}
