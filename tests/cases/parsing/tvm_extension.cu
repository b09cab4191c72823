// A library of kernels parses in full without the headers of TVM's interface.
#include <dlpack/dlpack.h>
#include <tvm/ffi/container/tensor.h>

using tvm::ffi::TensorView;

__global__ void halve(float *values, long count)
{
    for (long i = 0; i < count; i++) // expect: kernel-serial-loop
        values[i] /= 2;
}

void run_halving(TensorView values, tvm::ffi::Optional<TensorView> mask)
{
    TVM_FFI_ICHECK_EQ(values.dtype(), (DLDataType{kDLFloat, 32, 1})) << "not float but " << values.dtype();
    TVM_FFI_ICHECK(!mask.has_value() || mask.value().ndim() == 1);
    auto stream = static_cast<cudaStream_t>(TVMFFIEnvGetStream(kDLCUDA, values.device().device_id));
    halve<<<64, 256, 0, stream>>>(static_cast<float *>(values.data_ptr()), values.numel());
}

TVM_FFI_DLL_EXPORT_TYPED_FUNC(halve, run_halving);
