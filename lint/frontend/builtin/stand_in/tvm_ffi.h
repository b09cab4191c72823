// Stands in for: tvm/ffi/*.h
// Also has: tvm::* TVMFFI* TVM_FFI_* kDL[A-Z]*
// What a library of kernels uses of TVM's foreign function interface.
#pragma once

#include <prelude/unknown.h>
#include <stand_in/dlpack.h>

#include <optional>
#include <string>
#include <tuple>
#include <vector>

bool operator==(DLDataType, DLDataType), operator!=(DLDataType, DLDataType);
void *TVMFFIEnvGetStream(int device_type, int device);
int TVMFFIEnvTensorAlloc(...);

namespace tvm::ffi {
template <class T> using Optional = std::optional<T>;
template <class T> using Array = std::vector<T>;
template <class... T> using Tuple = std::tuple<T...>;
typedef std::string String;
String DLDataTypeToString(DLDataType);
__CUDALINT_OPEN_CLASS(Shape) __CUDALINT_OPEN_CLASS(Module) __CUDALINT_OPEN_CLASS(Function) __CUDALINT_OPEN_CLASS(CUDADeviceGuard)

#define __CUDALINT_TVM_TENSOR(name)                                                \
    struct name : __cudalint_unknown {                                             \
        __CUDALINT_FROM_ANYTHING(name)                                             \
        void *data_ptr() const;                                                    \
        int64_t size(int64_t) const, stride(int64_t) const, numel() const;         \
        int ndim() const;                                                          \
        DLDataType dtype() const;                                                  \
        DLDevice device() const;                                                   \
        bool IsContiguous() const;                                                 \
        static name FromEnvAlloc(const __cudalint_unknown &, Shape, DLDataType, DLDevice); \
    };
__CUDALINT_TVM_TENSOR(Tensor) __CUDALINT_TVM_TENSOR(TensorView)
}

// A failed check takes a message with <<, and then throws.
#define TVM_FFI_THROW(kind) abort(), __cudalint_unknown()
#define TVM_FFI_LOG_AND_THROW TVM_FFI_THROW
#define TVM_FFI_CHECK(condition, kind) if (!(condition)) TVM_FFI_THROW(kind) << ""
#define TVM_FFI_ICHECK(condition) TVM_FFI_CHECK(condition, InternalError)
#define TVM_FFI_ICHECK_EQ(a, b) TVM_FFI_ICHECK((a) == (b))
#define TVM_FFI_ICHECK_NE(a, b) TVM_FFI_ICHECK((a) != (b))
#define TVM_FFI_ICHECK_LT(a, b) TVM_FFI_ICHECK((a) < (b))
#define TVM_FFI_ICHECK_LE(a, b) TVM_FFI_ICHECK((a) <= (b))
#define TVM_FFI_ICHECK_GT(a, b) TVM_FFI_ICHECK((a) > (b))
#define TVM_FFI_ICHECK_GE(a, b) TVM_FFI_ICHECK((a) >= (b))
#define TVM_FFI_DLL_EXPORT_TYPED_FUNC(name, ...)
