// PyTorch's element types that C++ lacks.
#pragma once

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <limits>

#pragma clang force_cuda_host_device begin
// Like those of __half, the operators are global, and the analysis takes none for an operation on tensors.
#define __CUDALINT_MIXED(sign, Result, Other) friend Result operator sign(T, Other), operator sign(Other, T);
#define __CUDALINT_OPERATOR(sign, Narrow, Single, Double)                                               \
    friend Narrow operator sign(T, T);                                                                  \
    __CUDALINT_MIXED(sign, Single, float) __CUDALINT_MIXED(sign, Double, double)                        \
    template <class I, class = char[__is_integral(I) ? 1 : -1]> friend Narrow operator sign(T, I) {}    \
    template <class I, class = char[__is_integral(I) ? 1 : -1]> friend Narrow operator sign(I, T) {}
#define __CUDALINT_SUM(sign) __CUDALINT_OPERATOR(sign, T, float, double) friend T &operator sign##=(T &, float);
#define __CUDALINT_COMPARISON(sign) __CUDALINT_OPERATOR(sign, bool, bool, bool)
template <class T> struct __cudalint_narrow_float {
    __CUDALINT_SUM(+) __CUDALINT_SUM(-) __CUDALINT_SUM(*) __CUDALINT_SUM(/)
    __CUDALINT_COMPARISON(==) __CUDALINT_COMPARISON(!=) __CUDALINT_COMPARISON(<) __CUDALINT_COMPARISON(>)
    __CUDALINT_COMPARISON(<=) __CUDALINT_COMPARISON(>=)
    friend T operator-(T);
};

#define __CUDALINT_COMPLEX(sign)                                                                       \
    friend C operator sign(C, C), operator sign(C, Part), operator sign(Part, C), &operator sign##=(C &, C);
template <class C, class Part> struct __cudalint_complex {
    __CUDALINT_COMPLEX(+) __CUDALINT_COMPLEX(-) __CUDALINT_COMPLEX(*) __CUDALINT_COMPLEX(/)
    friend C operator-(C);
    friend bool operator==(C, C), operator!=(C, C);
};

namespace c10 {
#define __CUDALINT_NARROW_FLOAT(name, Bits, ...)                                   \
    struct name : __cudalint_narrow_float<name> {                                  \
        struct from_bits_t {};                                                     \
        static constexpr from_bits_t from_bits() { return {}; }                    \
        name() = default;                                                          \
        name(float);                                                               \
        constexpr name(Bits bits, from_bits_t) : x(bits) {}                        \
        operator float() const;                                                    \
        __VA_ARGS__                                                                \
        Bits x;                                                                    \
    };
__CUDALINT_NARROW_FLOAT(Half, unsigned short, Half(const __half &); operator __half() const;)
__CUDALINT_NARROW_FLOAT(BFloat16, unsigned short, BFloat16(const __nv_bfloat16 &); explicit operator __nv_bfloat16() const;)
__CUDALINT_NARROW_FLOAT(Float8_e5m2, unsigned char)
__CUDALINT_NARROW_FLOAT(Float8_e4m3fn, unsigned char)

template <class T> struct alignas(2 * sizeof(T)) complex : __cudalint_complex<complex<T>, T> {
    typedef T value_type;
    complex() = default;
    constexpr complex(const T &real, const T &imaginary = T()) : real_(real), imag_(imaginary) {}
    template <class U> complex(const complex<U> &);
    T real() const, imag() const;
    void real(T), imag(T);
    T real_, imag_;
};
template <class T> struct scalar_value_type { typedef T type; };
template <class T> struct scalar_value_type<complex<T>> { typedef T type; };
}

namespace std {
template <class T> c10::complex<T> conj(const c10::complex<T> &);
template <class T> c10::complex<T> exp(const c10::complex<T> &);
template <class T> T abs(const c10::complex<T> &);
template <class T> T norm(const c10::complex<T> &);
template <class T> T real(const c10::complex<T> &);
template <class T> T imag(const c10::complex<T> &);
}
#pragma clang force_cuda_host_device end
