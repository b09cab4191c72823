// The type of what the frontend had to guess: it converts from and to anything, and has every operator.
#pragma once

#define __CUDALINT_PASTE(a, b) a##b
#define __CUDALINT_JOIN(a, b) __CUDALINT_PASTE(a, b)

#define __CUDALINT_GUESSED_SIZE 64
#define __CUDALINT_MEMBER(name) static __cudalint_unknown name;
#define __CUDALINT_MEMBER_TEMPLATE(name)                                              \
    template <class..., class... __A> static __cudalint_unknown name(const __A &...); \
    template <auto, auto..., class... __A> static __cudalint_unknown name(const __A &...);

#pragma clang force_cuda_host_device begin
struct __cudalint_anything {};
struct __cudalint_unknown {
    typedef __cudalint_unknown __self;
    __cudalint_unknown() = default;
    template <class A, class... B> __cudalint_unknown(const A &, const B &...);
    // To convert to a class that is made from anything would be ambiguous.
    template <class T, class = char[__is_class(T) || __is_enum(T) || __is_pointer(T) ? 1 : -1],
              class = char[__is_convertible(__cudalint_anything, T) ? -1 : 1]>
    operator T() const;
    operator long() const;
    template <class... A> __self operator()(const A &...) const;
    template <class A> __self &operator[](const A &) const;
    __self *operator->() const;
    __self &operator*() const;
    __self operator-() const, operator+() const, operator~() const;
    bool operator!() const;
    __self &operator++(), &operator--(), operator++(int), operator--(int);
    __self *begin() const, *end() const;
#define __CUDALINT_UPDATE(sign) template <class A> __self &operator sign(const A &);
    __CUDALINT_UPDATE(+=) __CUDALINT_UPDATE(-=) __CUDALINT_UPDATE(*=) __CUDALINT_UPDATE(/=)
    __CUDALINT_UPDATE(|=) __CUDALINT_UPDATE(&=) __CUDALINT_UPDATE(^=)
#if __has_include("/<cudalint>/members.h")
#include "/<cudalint>/members.h"
#endif
    char __bytes[__CUDALINT_GUESSED_SIZE];
};

template <class T> constexpr bool __cudalint_is_unknown = __is_base_of(__cudalint_unknown, __remove_cvref(T));
#define __CUDALINT_ON_UNKNOWN class = char[__cudalint_is_unknown<A> || __cudalint_is_unknown<B> ? 1 : -1]
#define __CUDALINT_BINARY(sign) template <class A, class B, __CUDALINT_ON_UNKNOWN> __cudalint_unknown operator sign(A &&, B &&);
__CUDALINT_BINARY(+) __CUDALINT_BINARY(-) __CUDALINT_BINARY(*) __CUDALINT_BINARY(/) __CUDALINT_BINARY(%)
__CUDALINT_BINARY(<) __CUDALINT_BINARY(>) __CUDALINT_BINARY(<=) __CUDALINT_BINARY(>=) __CUDALINT_BINARY(==)
__CUDALINT_BINARY(!=) __CUDALINT_BINARY(&) __CUDALINT_BINARY(|) __CUDALINT_BINARY(^)

// A stream stays itself, so that it takes the next operand as before.
template <class T, bool = __is_class(__remove_cvref(T))> struct __cudalint_shifted { typedef T type; };
template <class T> struct __cudalint_shifted<T, false> { typedef __cudalint_unknown type; };
#define __CUDALINT_SHIFT(sign) \
    template <class A, class B, __CUDALINT_ON_UNKNOWN> typename __cudalint_shifted<A>::type operator sign(A &&, B &&);
__CUDALINT_SHIFT(<<) __CUDALINT_SHIFT(>>)

// A library's constant, which goes with any of its enumerations.
struct __cudalint_code {
    int __value;
    constexpr operator int() const { return __value; }
    template <class T, class = char[__is_enum(T) ? 1 : -1]> constexpr operator T() const { return T(__value); }
};
#pragma clang force_cuda_host_device end

// A library's class whose members are declared when used.
#define __CUDALINT_FROM_ANYTHING(name) name() = default; template <class A, class... B> __host__ __device__ name(const A &, const B &...);
#define __CUDALINT_OPEN_CLASS(name) struct name : __cudalint_unknown { __CUDALINT_FROM_ANYTHING(name) };
