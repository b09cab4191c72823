// An extension that knows of PyTorch's current stream.
#include <ATen/cuda/CUDAContext.h>
#include <ATen/cuda/CUDAEvent.h>
#include <c10/cuda/CUDAGuard.h>
#include <cublas_v2.h>
#include <torch/extension.h>

__global__ void twice(float *v) { v[threadIdx.x] *= 2; }
__global__ void count(int *total) { atomicAdd(total, 1); }

void forgets_it(torch::Tensor values)
{
    twice<<<1, 32>>>(values.data_ptr<float>()); // expect: sync-ignored-stream "warning: kernel 'twice' uses 'values' in the default stream"
}

void has_it_in_a_variable(torch::Tensor &values)
{
    auto stream = at::cuda::getCurrentCUDAStream();
    cudaMemset(values.data_ptr(), 0, 128); // expect: sync-ignored-stream "with kernel 'twice' in PyTorch's current stream"
    twice<<<1, 32, 0, stream>>>(values.data_ptr<float>());
}

torch::Tensor follows_an_operation(const torch::Tensor &input)
{
    torch::Tensor sums = (input + 1).view({-1});
    twice<<<1, 32>>>(sums.data_ptr<float>()); // expect: sync-ignored-stream "with 'operator+' in PyTorch's current stream"
    return sums;
}

int downloads_in_the_default_stream(torch::Tensor total)
{
    int result;
    count<<<1, 32, 0, at::cuda::getCurrentCUDAStream()>>>(total.data_ptr<int>());
    cudaMemcpy(&result, total.data_ptr<int>(), sizeof result, cudaMemcpyDeviceToHost); // expect: sync-ignored-stream
    return result;
}

int passes_it_everywhere(const torch::Tensor &input)
{
    TORCH_CHECK(input.is_cuda(), "not on the GPU");
    const at::cuda::OptionalCUDAGuard guard(device_of(input));
    cudaStream_t stream = at::cuda::getCurrentCUDAStream().stream();
    const float two = 2;
    auto copy = input.clone();
    auto total = torch::zeros({1}, input.options().dtype(torch::kInt32));
    twice<<<1, 32, 0, stream>>>(copy.data_ptr<float>());
    cublasSscal(at::cuda::getCurrentCUDABlasHandle(), 32, &two, copy.data_ptr<float>(), 1);
    count<<<1, 32, 0, stream>>>(total.data_ptr<int>());
    return total.item<int>();
}

void names_the_default_stream(torch::Tensor values)
{
    twice<<<1, 32, 0, at::cuda::getDefaultCUDAStream()>>>(values.data_ptr<float>());
}

void waits_on_both_sides(torch::Tensor values)
{
    cudaDeviceSynchronize();
    twice<<<1, 32>>>(values.data_ptr<float>());
    cudaDeviceSynchronize();
}

void uses_no_tensor(float *own)
{
    twice<<<1, 32>>>(own);
}

torch::Tensor side_stream_starts_early(const torch::Tensor &input)
{
    TORCH_CHECK(input.device().is_cuda(), "not on the GPU");
    auto copy = input.clone();
    at::cuda::CUDAStreamGuard guard(at::cuda::getStreamFromPool());
    return copy.mul_(2); // expect: sync-cross-stream "error: 'mul_' writes 'copy'"
}

torch::Tensor side_stream_is_joined(const torch::Tensor &input)
{
    TORCH_CHECK(input.is_cuda(), "not on the GPU");
    auto copy = input.clone();
    auto side = at::cuda::getStreamFromPool();
    at::cuda::CUDAEvent ready, done;
    ready.record();
    ready.block(side);
    {
        at::cuda::CUDAStreamGuard guard(side);
        copy.mul_(2);
        done.record();
    }
    done.block(at::cuda::getCurrentCUDAStream());
    return copy + 1;
}

torch::Tensor guard_ends_with_its_scope(torch::Tensor values)
{
    TORCH_CHECK(values.is_cuda(), "not on the GPU");
    {
        at::cuda::CUDAStreamGuard guard(at::cuda::getStreamFromPool());
        values.mul_(2);
    }
    return torch::relu(values); // expect: sync-cross-stream "reads 'values' in PyTorch's current stream"
}

void guard_is_on_one_path(torch::Tensor values, bool overlaps)
{
    if (overlaps) {
        at::cuda::CUDAStreamGuard guard(at::cuda::getStreamFromPool());
        values.size(0);
    }
    twice<<<1, 32>>>(values.data_ptr<float>()); // expect: sync-ignored-stream "PyTorch's current stream"
}

void own_stream_is_blocking(torch::Tensor values)
{
    TORCH_CHECK(values.is_cuda(), "not on the GPU");
    cudaStream_t own;
    cudaStreamCreate(&own);
    values.zero_();
    twice<<<1, 32, 0, own>>>(values.data_ptr<float>()); // expect: sync-cross-stream "warning: "
    cudaStreamSynchronize(own);
    cudaStreamDestroy(own);
}
