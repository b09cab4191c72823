// An extension that never asks for PyTorch's current stream. One finding stands for all its launches.
#include <torch/extension.h>

__global__ void twice(float *v) { v[threadIdx.x] *= 2; }

void only_launches(torch::Tensor values)
{
    twice<<<1, 32>>>(values.data_ptr<float>());
}

torch::Tensor races_with_its_own_operation(torch::Tensor input)
{
    torch::Tensor output = input.clone();
    twice<<<1, 32>>>(output.data_ptr<float>()); // expect: sync-ignored-stream "with 'clone'"
    twice<<<1, 32>>>(output.data_ptr<float>());
    return output;
}

torch::Tensor does_so_again(torch::Tensor input)
{
    torch::Tensor output = std::get<0>(input.sort()).clone();
    twice<<<1, 32>>>(output.data_ptr<float>());
    return output;
}
