// The helpers that PyTorch offers to kernels and their launchers. Part of torch.h.
#pragma once

#include <limits>

namespace c10 {
template <class T> struct CppTypeToScalarType { static const ScalarType value; };
template <class T> std::ostream &operator<<(std::ostream &, ArrayRef<T>);
}

namespace at {
template <class T> struct numeric_limits {
    __host__ __device__ static T lowest(), max(), lower_bound(), upper_bound();
};
template <class T> __host__ __device__ T ceil_div(T a, T b);
struct PhiloxCudaState { uint64_t seed_, offset_; };

namespace cuda {
cudaDeviceProp *getDeviceProperties(int device);
int current_device(), warp_size();
#ifdef CUBLAS_API_H_
cublasHandle_t getCurrentCUDABlasHandle();
#endif
namespace philox {
__host__ __device__ std::tuple<uint64_t, uint64_t> unpack(PhiloxCudaState);
}
}
}

#define __CUDALINT_SHUFFLE(name) \
    template <class T, class Lane, class... More> __device__ T name(T, Lane, More...);
__CUDALINT_SHUFFLE(WARP_SHFL) __CUDALINT_SHUFFLE(WARP_SHFL_XOR) __CUDALINT_SHUFFLE(WARP_SHFL_UP) __CUDALINT_SHUFFLE(WARP_SHFL_DOWN)

#define C10_LIKELY(condition) (condition)
#define C10_UNLIKELY(condition) (condition)
#define C10_ALWAYS_INLINE inline
#define C10_RESTRICT __restrict__
