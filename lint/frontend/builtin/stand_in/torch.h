// Stands in for: torch/*.h ATen/*.h ATen/*.cuh c10/*.h THC/*.h THC/*.cuh
// Also has: torch::* at::* c10::* pybind11::*
// Which return: at::Tensor
// What an extension of PyTorch uses around its kernels.
#pragma once

#include <prelude/unknown.h>
#include <stand_in/pybind.h>
#include <stand_in/torch_scalars.h>

#include <cuda_runtime.h>
#if defined(__CUDALINT_TOOLKIT__) && !defined(CUBLAS_H_) && __has_include(<cublas_v2.h>)
#include <cublas_v2.h>
#endif

#include <cassert>
#include <cmath>
#include <cstdint>
#include <iostream>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

namespace c10 {
using std::nullopt, std::optional;
enum class ScalarType { Byte, Char, Short, Int, Long, Half, Float, Double, ComplexHalf, ComplexFloat, ComplexDouble, Bool,
    BFloat16, Float8_e5m2, Float8_e4m3fn, Undefined };
enum class DeviceType { CPU, CUDA };
std::ostream &operator<<(std::ostream &, ScalarType);
constexpr ScalarType kByte = ScalarType::Byte, kUInt8 = kByte, kChar = ScalarType::Char, kInt8 = kChar, kShort = ScalarType::Short,
    kInt16 = kShort, kInt = ScalarType::Int, kInt32 = kInt, kLong = ScalarType::Long, kInt64 = kLong, kHalf = ScalarType::Half,
    kFloat16 = kHalf, kFloat = ScalarType::Float, kFloat32 = kFloat, kDouble = ScalarType::Double, kFloat64 = kDouble,
    kBool = ScalarType::Bool, kBFloat16 = ScalarType::BFloat16, kFloat8_e5m2 = ScalarType::Float8_e5m2,
    kFloat8_e4m3fn = ScalarType::Float8_e4m3fn, kComplexFloat = ScalarType::ComplexFloat, kComplexDouble = ScalarType::ComplexDouble;
constexpr DeviceType kCPU = DeviceType::CPU, kCUDA = DeviceType::CUDA;

template <class T> struct ArrayRef {
    template <class... A> ArrayRef(const A &...);
    const T &operator[](size_t) const, &back() const, &front() const, *data() const, *begin() const, *end() const;
    size_t size() const;
    bool empty() const, equals(ArrayRef) const, operator==(ArrayRef) const, operator!=(ArrayRef) const;
    std::vector<T> vec() const;
    ArrayRef slice(size_t, size_t = 0) const;
};
typedef ArrayRef<int64_t> IntArrayRef, IntList;
#define __CUDALINT_TORCH_CLASS(name) struct name : __cudalint_unknown { template <class... A> name(const A &...); };
__CUDALINT_TORCH_CLASS(Scalar) __CUDALINT_TORCH_CLASS(Device) __CUDALINT_TORCH_CLASS(DeviceGuard)

// A parameter that also takes a braced list.
#define __CUDALINT_SHAPED(Result, name, after)                                            \
    template <class... A> Result name(std::initializer_list<__cudalint_unknown>, const A &...) after; \
    template <class... A> Result name(const A &...) after;

struct TensorOptions : __cudalint_unknown {
    template <class... A> TensorOptions(const A &...);
    __CUDALINT_SHAPED(TensorOptions, dtype, const) __CUDALINT_SHAPED(TensorOptions, device, const)
    __CUDALINT_SHAPED(TensorOptions, requires_grad, const) __CUDALINT_SHAPED(TensorOptions, pinned_memory, const)
};

namespace cuda {
struct CUDAStream : __cudalint_unknown {
    operator cudaStream_t() const;
    cudaStream_t stream() const;
    void synchronize() const;
};
CUDAStream getCurrentCUDAStream(int device = -1), getDefaultCUDAStream(int device = -1);
CUDAStream getStreamFromPool(int priority = 0, int device = -1), getStreamFromExternal(cudaStream_t, int device);
void setCurrentCUDAStream(CUDAStream);
__CUDALINT_TORCH_CLASS(CUDAGuard) __CUDALINT_TORCH_CLASS(OptionalCUDAGuard) __CUDALINT_TORCH_CLASS(CUDAStreamGuard)
}
}

namespace at {
using namespace c10;
template <class T> struct DefaultPtrTraits;
template <class T> struct RestrictPtrTraits;
template <class T, bool> using acc_type = std::conditional_t<sizeof(T) < sizeof(float), float, T>;
template <class T> using opmath_type = acc_type<T, true>;

template <class T, size_t Rank, template <class> class = DefaultPtrTraits, class Index = int64_t> struct TensorAccessor {
    __host__ __device__ std::conditional_t<Rank == 1, T &, TensorAccessor<T, Rank - (Rank > 1)>> operator[](Index) const;
    __host__ __device__ Index size(Index) const, stride(Index) const;
    __host__ __device__ T *data() const;
    template <class Other> __host__ __device__ TensorAccessor(const Other &);
};
#define __CUDALINT_ACCESSOR(name) \
    template <class T, size_t Rank, template <class> class Traits = DefaultPtrTraits, class Index = int64_t> \
    using name = TensorAccessor<T, Rank, Traits, Index>;
__CUDALINT_ACCESSOR(PackedTensorAccessor) __CUDALINT_ACCESSOR(PackedTensorAccessor32)
__CUDALINT_ACCESSOR(PackedTensorAccessor64) __CUDALINT_ACCESSOR(GenericPackedTensorAccessor)

struct Tensor : __cudalint_unknown {
    Tensor();
    template <class A, class... B> Tensor(const A &, const B &...);
    template <class A> Tensor operator[](const A &) const;
    void *data_ptr() const, *mutable_data_ptr() const;
    const void *const_data_ptr() const;
    template <class T> T *data_ptr() const;
    template <class T> T *mutable_data_ptr() const;
    template <class T> const T *const_data_ptr() const;
    template <class T> T *data() const;
    template <class T> T item() const;
    Tensor data() const;
    Scalar item() const;
    int64_t size(int64_t) const, stride(int64_t) const, numel() const, dim() const, ndimension() const, element_size() const,
        get_device() const;
    IntArrayRef sizes() const, strides() const;
    bool is_cuda() const, is_cpu() const, is_floating_point() const, is_contiguous(...) const, defined() const;
    ScalarType scalar_type() const;
    TensorOptions options() const;
#define __CUDALINT_ACCESS(name) \
    template <class T, size_t Rank, template <class> class Traits = DefaultPtrTraits, class Index = int64_t> \
    TensorAccessor<T, Rank, Traits, Index> name() const;
    __CUDALINT_ACCESS(accessor) __CUDALINT_ACCESS(packed_accessor) __CUDALINT_ACCESS(packed_accessor32)
    __CUDALINT_ACCESS(packed_accessor64) __CUDALINT_ACCESS(generic_packed_accessor)
#define __CUDALINT_TENSOR_METHOD(name) __CUDALINT_SHAPED(Tensor, name, const)
    __CUDALINT_TENSOR_METHOD(view) __CUDALINT_TENSOR_METHOD(reshape) __CUDALINT_TENSOR_METHOD(permute)
    __CUDALINT_TENSOR_METHOD(expand) __CUDALINT_TENSOR_METHOD(repeat) __CUDALINT_TENSOR_METHOD(resize_)
    __CUDALINT_TENSOR_METHOD(index) __CUDALINT_TENSOR_METHOD(sum) __CUDALINT_TENSOR_METHOD(contiguous)
    __CUDALINT_TENSOR_METHOD(to) __CUDALINT_TENSOR_METHOD(cpu) __CUDALINT_TENSOR_METHOD(cuda) __CUDALINT_TENSOR_METHOD(clone)
    __CUDALINT_TENSOR_METHOD(zero_) __CUDALINT_TENSOR_METHOD(fill_) __CUDALINT_TENSOR_METHOD(transpose)
    __CUDALINT_TENSOR_METHOD(new_zeros) __CUDALINT_TENSOR_METHOD(new_empty) __CUDALINT_TENSOR_METHOD(type)
    __CUDALINT_TENSOR_METHOD(dtype) __CUDALINT_TENSOR_METHOD(device)
#define __CUDALINT_PLAIN(name) template <class... A> Tensor name(const A &...) const;
#define __CUDALINT_TWINS(name) __CUDALINT_PLAIN(name) __CUDALINT_PLAIN(name##_)
    __CUDALINT_TWINS(add) __CUDALINT_TWINS(sub) __CUDALINT_TWINS(mul) __CUDALINT_TWINS(div) __CUDALINT_TWINS(relu)
    __CUDALINT_TWINS(squeeze) __CUDALINT_TWINS(unsqueeze) __CUDALINT_TWINS(t) __CUDALINT_TWINS(masked_fill)
    __CUDALINT_PLAIN(copy_) __CUDALINT_PLAIN(flatten) __CUDALINT_PLAIN(detach) __CUDALINT_PLAIN(view_as)
    __CUDALINT_PLAIN(slice) __CUDALINT_PLAIN(narrow) __CUDALINT_PLAIN(select) __CUDALINT_PLAIN(matmul) __CUDALINT_PLAIN(mm)
    __CUDALINT_PLAIN(softmax) __CUDALINT_PLAIN(cumsum) __CUDALINT_PLAIN(index_select) __CUDALINT_PLAIN(nonzero)
    __CUDALINT_PLAIN(toType)
#define __CUDALINT_TENSOR_UPDATE(sign) template <class A> Tensor &operator sign(const A &);
    __CUDALINT_TENSOR_UPDATE(+=) __CUDALINT_TENSOR_UPDATE(-=) __CUDALINT_TENSOR_UPDATE(*=) __CUDALINT_TENSOR_UPDATE(/=)
};

// Each form of the left operand, to win over the operators of the unknown type.
#define __CUDALINT_ARITHMETIC(sign)                                  \
    template <class B> Tensor operator sign(Tensor &, B &&);         \
    template <class B> Tensor operator sign(const Tensor &, B &&);   \
    template <class B> Tensor operator sign(Tensor &&, B &&);
__CUDALINT_ARITHMETIC(+) __CUDALINT_ARITHMETIC(-) __CUDALINT_ARITHMETIC(*) __CUDALINT_ARITHMETIC(/)

#define __CUDALINT_FACTORY(name) __CUDALINT_SHAPED(Tensor, name, )
__CUDALINT_FACTORY(empty) __CUDALINT_FACTORY(zeros) __CUDALINT_FACTORY(ones) __CUDALINT_FACTORY(full) __CUDALINT_FACTORY(rand)
__CUDALINT_FACTORY(randn) __CUDALINT_FACTORY(tensor) __CUDALINT_FACTORY(cat) __CUDALINT_FACTORY(stack)
__CUDALINT_FACTORY(empty_like) __CUDALINT_FACTORY(zeros_like) __CUDALINT_FACTORY(ones_like) __CUDALINT_FACTORY(full_like)
template <class... A> Tensor from_blob(void *, IntArrayRef, const A &...);
template <class... A> TensorOptions dtype(const A &...);
template <class... A> TensorOptions device(const A &...);
Device device_of(const Tensor &);

struct TensorArg {
    TensorArg(const Tensor &, const char *name, int position);
    const Tensor &operator*() const, *operator->() const;
};
using CheckedFrom = const char *;
void checkAllSameGPU(CheckedFrom, std::initializer_list<TensorArg>);
void checkAllSameType(CheckedFrom, std::initializer_list<TensorArg>);
void checkAllContiguous(CheckedFrom, std::initializer_list<TensorArg>);

namespace cuda {
using namespace c10::cuda;
struct CUDAEvent : __cudalint_unknown {
    CUDAEvent(unsigned flags = 0);
    void record(), record(const CUDAStream &), block(const CUDAStream &), synchronize() const;
    bool query() const;
};
cudaDeviceProp *getCurrentDeviceProperties();
template <class T> __host__ __device__ T ATenCeilDiv(T, T);
}
}

namespace torch {
using namespace at;
namespace cuda {
void synchronize(int64_t device = -1);
}
}

// An operation that is not declared here may return a tuple of tensors.
namespace std {
template <size_t> at::Tensor get(const __cudalint_unknown &);
}

template <class T, class Value> __device__ T gpuAtomicAdd(T *, Value);
template <class T, class Value> __device__ void gpuAtomicAddNoReturn(T *, Value);

#define TORCH_CHECK(condition, ...) if (!(condition)) { abort(); }
#define TORCH_INTERNAL_ASSERT TORCH_CHECK
#define TORCH_CHECK_VALUE TORCH_CHECK
#define TORCH_CHECK_INDEX TORCH_CHECK
#define TORCH_CHECK_TYPE TORCH_CHECK
#define TORCH_CHECK_EQ(a, b) ((a) == (b) ? (void)0 : abort())
#define AT_ASSERT TORCH_CHECK
#define AT_ASSERTM TORCH_CHECK
#define AT_CHECK TORCH_CHECK
#define CUDA_KERNEL_ASSERT assert
#define AT_ERROR(...) abort()
#define TORCH_WARN(...) ((void)0)
#define C10_CUDA_CHECK(call) ((call) ? abort() : (void)0)
#define AT_CUDA_CHECK C10_CUDA_CHECK
#define TORCH_CUDABLAS_CHECK C10_CUDA_CHECK
#define THCudaCheck C10_CUDA_CHECK
#define C10_CUDA_KERNEL_LAUNCH_CHECK() C10_CUDA_CHECK(cudaGetLastError())
#define C10_WARP_SIZE 32
#define C10_DEVICE __device__
#define C10_HOST_DEVICE __host__ __device__
#define C10_LAUNCH_BOUNDS_1(...)
#define C10_LAUNCH_BOUNDS_2(...)
#define TORCH_LIBRARY(name, library, ...) __CUDALINT_REGISTRATION(library)
#define TORCH_LIBRARY_FRAGMENT TORCH_LIBRARY
#define TORCH_LIBRARY_IMPL(name, key, library) __CUDALINT_REGISTRATION(library)
#define TORCH_FN(function) function
#define TORCH_SELECTIVE_NAME(name) name

#include <stand_in/torch_dispatch.h>
#include <stand_in/torch_utilities.h>
