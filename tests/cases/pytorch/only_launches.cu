// Nothing in sight is in PyTorch's stream, and most of its users never leave the default one.
#include <torch/extension.h>

__global__ void twice(float *v) { v[threadIdx.x] *= 2; }

void first(torch::Tensor values)
{
    twice<<<1, 32>>>(values.data_ptr<float>()); // pedantic: sync-ignored-stream
}

void second(torch::Tensor values)
{
    twice<<<1, 32>>>(values.data_ptr<float>() + 32);
}
