// Stands in for: mma.h
#pragma once

#include <stand_in/cuda/half.h>

namespace nvcuda {
namespace wmma {
struct matrix_a; struct matrix_b; struct accumulator; struct row_major; struct col_major;
namespace precision { struct tf32 { float value; __device__ operator float &(); __device__ void operator=(float); }; }
enum layout_t { mem_row_major, mem_col_major };

template <class Use, int M, int N, int K, class T, class Layout = void> struct fragment {
    enum { num_elements = 8 };
    T x[num_elements];
};
template <class Fragment, class T> __device__ void fill_fragment(Fragment &, const T &);
template <class Fragment, class T> __device__ void load_matrix_sync(Fragment &, const T *, unsigned, layout_t = mem_row_major);
template <class Fragment, class T> __device__ void store_matrix_sync(T *, const Fragment &, unsigned, layout_t);
template <class C, class A, class B> __device__ void mma_sync(C &, const A &, const B &, const C &, bool = false);
__device__ float __float_to_tf32(float);
}
}
