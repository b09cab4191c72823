// An extension parses in full without PyTorch's headers, and its kernels are judged.
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <chrono>
#include <torch/extension.h>

template <class T> __global__ void halve(T *values, int count)
{
    for (int i = 0; i < count; i++) // expect: kernel-serial-loop
        values[i] /= 2;
}

template <class T> __global__ void negate(torch::PackedTensorAccessor32<T, 2, torch::RestrictPtrTraits> table)
{
    if (threadIdx.x < table.size(1))
        table[blockIdx.x][threadIdx.x] *= -1;
}

__global__ void clear(float *values, long count)
{
    long i = (long)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count)
        values[i] = 0;
}

torch::Tensor forward(const torch::Tensor &input)
{
    TORCH_CHECK(input.device().is_cuda(), "not on the GPU: ", input.options());
    if (input.options().dtype() != torch::kFloat32 || !input.is_floating_point())
        std::cout << input.options() << std::endl;
    const at::cuda::OptionalCUDAGuard guard(device_of(input));
    auto output = torch::zeros({input.size(0), 4}, input.options().dtype(torch::kHalf)).softmax(1) + at::relu(input);
    torch::Tensor flat = input.view({-1, 4}).contiguous();
    AT_DISPATCH_FLOATING_TYPES_AND_HALF(input.scalar_type(), "forward", ([&] {
        halve<scalar_t><<<64, 256, 0, at::cuda::getCurrentCUDAStream()>>>(flat.data_ptr<scalar_t>(), flat.numel());
        negate<scalar_t><<<flat.size(0), 4, 0, at::cuda::getCurrentCUDAStream()>>>(flat.packed_accessor32<scalar_t, 2, torch::RestrictPtrTraits>());
    }));
    C10_CUDA_KERNEL_LAUNCH_CHECK();
    return output;
}

double any_call_may_wait(torch::Tensor values)
{
    long count = values.numel();
    auto start = std::chrono::steady_clock::now();
    clear<<<(count + 255) / 256, 256, 0, at::cuda::getCurrentCUDAStream()>>>(values.data_ptr<float>(), count);
    torch::cuda::synchronize();
    return (std::chrono::steady_clock::now() - start).count();
}

double no_call_waits(torch::Tensor values)
{
    long count = values.numel();
    auto start = std::chrono::steady_clock::now();
    clear<<<(count + 255) / 256, 256, 0, at::cuda::getCurrentCUDAStream()>>>(values.data_ptr<float>(), count);
    return (std::chrono::steady_clock::now() - start).count(); // expect: timer-misses-work
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, module)
{
    module.doc() = "halves a tensor";
    module.def("forward", &forward, py::arg("input"));
}

void checks_its_arguments(const at::Tensor &points, const at::Tensor &lengths)
{
    at::TensorArg first{points, "points", 1}, second{lengths, "lengths", 2};
    at::CheckedFrom caller = "checks_its_arguments";
    at::checkAllSameGPU(caller, {first, second});
    std::cerr << points.scalar_type();
}
