// A PyTorch extension with two operators: one times its kernel wrongly, and one has a serial kernel.
#include <ATen/core/Tensor.h>
#include <c10/cuda/CUDAStream.h>
#include <torch/library.h>

#include <chrono>
#include <cstdio>

namespace {

__global__ void smooth_kernel(float *out, const float *in, int n, int radius)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        float sum = 0;
        for (int offset = -radius; offset <= radius; offset++)
            sum += in[min(max(i + offset, 0), n - 1)];
        out[i] = sum / (2 * radius + 1);
    }
}

__global__ void halve_kernel(float *out, const float *in, int n)
{
    for (int i = 0; i < n; i++)
        out[i] = in[i] / 2;
}

void smooth(at::Tensor out, at::Tensor in, int64_t radius)
{
    int n = in.numel();
    cudaStream_t stream = c10::cuda::getCurrentCUDAStream();
    auto start = std::chrono::steady_clock::now();
    smooth_kernel<<<(n + 255) / 256, 256, 0, stream>>>(out.data_ptr<float>(), in.data_ptr<float>(), n, radius);
    auto stop = std::chrono::steady_clock::now();
    std::printf("smooth: %.3f ms\n", std::chrono::duration<double, std::milli>(stop - start).count());
}

void halve(at::Tensor out, at::Tensor in)
{
    int n = in.numel();
    cudaStream_t stream = c10::cuda::getCurrentCUDAStream();
    halve_kernel<<<(n + 255) / 256, 256, 0, stream>>>(out.data_ptr<float>(), in.data_ptr<float>(), n);
}

} // namespace

TORCH_LIBRARY(example, library)
{
    library.def("smooth", smooth);
    library.def("halve", halve);
}
