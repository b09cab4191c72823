// An extension that never asks for PyTorch's current stream.
#include <torch/extension.h>

__global__ void twice(float *v) { v[threadIdx.x] *= 2; }

void only_launches(torch::Tensor values)
{
    twice<<<1, 32>>>(values.data_ptr<float>()); // pedantic: sync-ignored-stream
}

torch::Tensor races_with_its_own_operation(torch::Tensor input)
{
    torch::Tensor output = input.clone();
    twice<<<1, 32>>>(output.data_ptr<float>()); // expect: sync-ignored-stream "with 'clone'"
    twice<<<1, 32>>>(output.data_ptr<float>());
    return output;
}

void waits_on_both_sides(torch::Tensor values)
{
    cudaDeviceSynchronize();
    twice<<<1, 32>>>(values.data_ptr<float>());
    cudaDeviceSynchronize();
}
