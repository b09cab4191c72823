// Each type that a dispatch names is compiled, and behaves as PyTorch's does.
#include <ATen/cuda/CUDAContext.h>
#include <torch/extension.h>

template <class T> __global__ void mix(T *values, T scale, long count)
{
    long i = (int64_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= count)
        return;
    T product = values[i] > 0 && scale != 1.0f ? values[i] * scale : -scale;
    float wide = 0.5f * product + expf(scale);
    wide += product;
    product += static_cast<T>(wide / 2);
    values[i] = product - 1;
}

template <class T> __global__ void mirror(T *values, long count)
{
    long i = (int64_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count)
        values[i] = std::conj(values[i]) * T(values[i].real(), 1) + T(2);
}

// Only one of the dispatched types has the fault.
template <class T> __global__ void clear_narrow(T *values, int count)
{
    if constexpr (sizeof(T) == 2) {
        for (int i = 0; i < count; i++) // expect: kernel-serial-loop
            values[i] = values[i] * 2;
    }
}

__device__ float widen(at::Half value)
{
    __half native = value;
    return __half2float(value) + __half2float(native);
}

void run(torch::Tensor t)
{
    TORCH_CHECK(t.is_cuda(), "not on the GPU")
    long count = t.numel();
    long blocks = (count + 255) / 256;
    cudaStream_t stream = at::cuda::getCurrentCUDAStream();
    AT_DISPATCH_ALL_TYPES_AND2(at::kHalf, at::ScalarType::BFloat16, t.scalar_type(), "mix", [&] {
        mix<<<blocks, 256, 0, stream>>>(t.data_ptr<scalar_t>(), scalar_t(2), count);
    });
    AT_DISPATCH_COMPLEX_TYPES(t.type(), "mirror", [&] { mirror<<<blocks, 256, 0, stream>>>(t.data_ptr<scalar_t>(), count); });
    AT_DISPATCH_SWITCH(t.scalar_type(), "clear",
                       AT_DISPATCH_CASE(at::kFloat, [&] { clear_narrow<<<64, 256, 0, stream>>>(t.data_ptr<scalar_t>(), count); })
                       AT_DISPATCH_CASE(at::kHalf, [&] { clear_narrow<<<64, 256, 0, stream>>>(t.data_ptr<scalar_t>(), count); }));
}

void with_bias(const std::optional<at::Tensor> &bias);

void pass_on(const at::Tensor &bias)
{
    with_bias(bias);
    std::cout << bias.sizes().slice(1);
}
