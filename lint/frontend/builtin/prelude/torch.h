// PyTorch's own headers take half a minute to parse, so where they are installed they are precompiled too.
#pragma once

#include <prelude/thrust.h>

#if __has_include(<Python.h>) && __has_include(<pybind11/pybind11.h>) && __has_include(<torch/all.h>)
#include <torch/extension.h>
#elif __has_include(<torch/all.h>)
#include <torch/all.h>
#else
#include <ATen/ATen.h>
#endif

#if __has_include(<c10/cuda/impl/cuda_cmake_macros.h>)
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#endif
