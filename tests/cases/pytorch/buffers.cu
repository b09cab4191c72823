#include <ATen/cuda/CUDAContext.h>
#include <torch/extension.h>

__global__ void tally(float *bins, const int *keys) { atomicAdd(&bins[keys[threadIdx.x]], 1.0f); }

__global__ void clear(float *v, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        v[i] = 0;
}

float reads_a_download_early(torch::Tensor values)
{
    TORCH_CHECK(values.is_cuda(), "not on the GPU");
    auto host = values.to(torch::kCPU, true);
    return host.data_ptr<float>()[0]; // expect: sync-async-buffer "the host reads 'host'"
}

float waits_for_the_download(torch::Tensor values)
{
    TORCH_CHECK(values.is_cuda(), "not on the GPU");
    auto host = values.to(torch::kCPU, true);
    at::cuda::getCurrentCUDAStream().synchronize();
    return host.data_ptr<float>()[0] + values.cpu().data_ptr<float>()[0];
}

torch::Tensor fills_too_much(const torch::Tensor &input)
{
    auto output = torch::empty({4, 8}, input.options());
    cudaMemsetAsync(output.data_ptr<float>(), 0, 256, at::cuda::getCurrentCUDAStream()); // expect: memory-size
    return output;
}

torch::Tensor grows_first(const torch::Tensor &input)
{
    auto output = torch::empty({4, 8}, input.options());
    output.resize_({8, 8});
    cudaMemsetAsync(output.data_ptr<float>(), 0, 256, at::cuda::getCurrentCUDAStream());
    return output;
}

torch::Tensor adds_to_nothing(const torch::Tensor &keys)
{
    auto bins = torch::empty({256}, torch::device(torch::kCUDA)); // expect: memory-uninitialized
    tally<<<1, 32, 0, at::cuda::getCurrentCUDAStream()>>>(bins.data_ptr<float>(), keys.data_ptr<int>());
    return bins;
}

torch::Tensor clears_first(const torch::Tensor &keys)
{
    auto bins = torch::empty({256}, torch::device(torch::kCUDA));
    bins.view({16, 16}).zero_();
    tally<<<1, 32, 0, at::cuda::getCurrentCUDAStream()>>>(bins.data_ptr<float>(), keys.data_ptr<int>());
    return bins;
}

torch::Tensor assigns_first(const torch::Tensor &keys)
{
    auto bins = torch::empty({1}, torch::device(torch::kCUDA));
    bins[0] = 0;
    tally<<<1, 32, 0, at::cuda::getCurrentCUDAStream()>>>(bins.data_ptr<float>(), keys.data_ptr<int>());
    return bins;
}

void copy_differs_from_its_source(const torch::Tensor &values)
{
    if (values.is_contiguous())
        return;
    auto dense = values.contiguous();
    TORCH_CHECK(dense.is_contiguous(), "not dense");
    clear<<<1, 32>>>(dense.data_ptr<float>(), 32); // expect: sync-ignored-stream
}

void leaves_the_tail(torch::Tensor values)
{
    clear<<<values.numel() / 256, 256, 0, at::cuda::getCurrentCUDAStream()>>>(values.data_ptr<float>(), values.numel()); // expect: kernel-grid-truncated
}

void has_checked_for_a_tail(torch::Tensor values)
{
    TORCH_CHECK(values.size(0) % 256 == 0, "not a multiple of the block");
    clear<<<values.size(0) / 256, 256, 0, at::cuda::getCurrentCUDAStream()>>>(values.data_ptr<float>(), values.size(0));
}
