// The headers that most CUDA code includes, so that one precompiled header serves nearly all files.
#pragma once

#include <prelude/runtime.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cassert>
#include <cfloat>
#include <chrono>
#include <climits>
#include <complex>
#include <condition_variable>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <ctime>
#include <deque>
#include <fstream>
#include <functional>
#include <future>
#include <iomanip>
#include <iostream>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <numeric>
#include <optional>
#include <queue>
#include <random>
#include <set>
#include <sstream>
#include <stack>
#include <string>
#include <thread>
#include <unordered_map>
#include <unordered_set>
#include <variant>
#include <vector>

#include <sys/time.h>
#include <unistd.h>
#ifdef __x86_64__
#include <immintrin.h>
#endif

// Most files that use containers use these, and each takes longer to instantiate than to load.
template <class... Elements> struct __cudalint_vectors {
    static_assert((sizeof(std::vector<Elements>) + ...));
};
static_assert(sizeof(__cudalint_vectors<char, unsigned char, int, unsigned, long, unsigned long, float, double,
                                        std::string, std::vector<int>, std::vector<float>, std::vector<double>>));

#ifdef __CUDALINT_TOOLKIT__
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <mma.h>
#if __has_include(<cuda_fp8.h>)
#include <cuda_fp8.h>
#endif
#if __has_include(<cuda_fp4.h>)
#include <cuda_fp4.h>
#endif
#if __has_include(<cublas_api.h>)
// What cublas.h and cublas_v2.h share.
#define CUBLASAPI
#include <cublas_api.h>
#undef CUBLASAPI
#endif
#if __has_include(<curand_kernel.h>)
#include <curand_kernel.h>
#endif
#endif
