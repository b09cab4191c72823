// What nvcc declares before the first line of a source.
#pragma once

#ifdef __CUDALINT_TOOLKIT__
#include <cuda.h>
#define _CG_CLUSTER_INTRINSICS_AVAILABLE // as under nvcc
struct uint3;
struct dim3;
extern const __attribute__((device)) uint3 threadIdx, blockIdx;
extern const __attribute__((device)) dim3 blockDim, gridDim;
#if CUDA_VERSION >= 13000
// Puts back the fields that cudaDeviceProp lost, beside one that it kept.
#define regsPerMultiprocessor                                                                        \
    clockRate, memoryClockRate, deviceOverlap, kernelExecTimeoutEnabled, computeMode,                \
        maxTexture1DLinear, singleToDoublePrecisionPerfRatio, cooperativeMultiDeviceLaunch,          \
        regsPerMultiprocessor
#endif
// Clang makes the axes of these properties, whose names libclang does not tell.
#define threadIdx __clang_threadIdx
#define blockIdx __clang_blockIdx
#define blockDim __clang_blockDim
#define gridDim __clang_gridDim
#include <__clang_cuda_builtin_vars.h>
#undef threadIdx
#undef blockIdx
#undef blockDim
#undef gridDim
// The wrapper includes this cuRAND header only to suit it to those properties.
#define CURAND_MTGP32_KERNEL_H
#include <__clang_cuda_runtime_wrapper.h>
#undef CURAND_MTGP32_KERNEL_H
#undef regsPerMultiprocessor
#include <prelude/nvcc_extras.h>
#else
#include <stand_in/cuda/runtime.h>
#include <stand_in/cuda/device.h>
#endif

// Clang has no attribute for managed variables in CUDA, so an annotation marks them.
#undef __managed__
#define __managed__ __attribute__((device, annotate("managed")))
#define __ShareD__ __attribute__((annotate("shared")))
#undef __grid_constant__
#define __grid_constant__
#undef __maxnreg__
#define __maxnreg__(...)

// Of all attributes, libclang shows the arguments of annotations only.
#undef __launch_bounds__
#define __launch_bounds__(...) __attribute__((annotate("launch_bounds", __VA_ARGS__)))
#undef __cluster_dims__
#define __cluster_dims__(...) __attribute__((annotate("cluster_dims", ##__VA_ARGS__)))

// Clang's wrapper leaves this empty, which breaks `#if __CUDACC__`.
#undef __CUDACC__
#define __CUDACC__ 1
#define __CUDACC_VER_MAJOR__ (CUDART_VERSION / 1000)
#define __CUDACC_VER_MINOR__ (CUDART_VERSION % 1000 / 10)
#define __CUDACC_VER_BUILD__ 0
#define __CUDA_API_VER_MAJOR__ __CUDACC_VER_MAJOR__
#define __CUDA_API_VER_MINOR__ __CUDACC_VER_MINOR__
#define __CUDACC_EXTENDED_LAMBDA__ 1
#define __CUDACC_RELAXED_CONSTEXPR__ 1
#define __CUDACC_DEVICE_ATOMIC_BUILTINS__ 1

// Clang turns a launch into a call of this, and drops the launch if it is not declared.
extern "C" __host__ __device__ cudaError_t cudaConfigureCall(dim3 grid, dim3 block, size_t shared = 0,
                                                             cudaStream_t stream = 0);

// From version 22, a launch in device code is a call of these.
extern "C" __device__ void *cudaGetParameterBuffer(size_t alignment, size_t size);
#ifndef __CUDALINT_TOOLKIT__
extern "C" __device__ cudaError_t cudaLaunchDevice(void *, void *, dim3, dim3, unsigned, cudaStream_t);
#endif

#include <prelude/removed.h>
