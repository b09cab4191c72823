// The type of what the frontend had to guess: it converts from and to anything, and has every operator.
#pragma once

#define __CUDALINT_PASTE(a, b) a##b
#define __CUDALINT_JOIN(a, b) __CUDALINT_PASTE(a, b)

#pragma clang force_cuda_host_device begin
struct __cudalint_unknown {
    typedef __cudalint_unknown __self;
    __cudalint_unknown() = default;
    template <class A, class... B> __cudalint_unknown(const A &, const B &...);
    template <class T, class = char[__is_class(T) || __is_enum(T) || __is_pointer(T) ? 1 : -1]> operator T() const;
    operator long() const;
    template <class... A> __self operator()(const A &...) const;
    template <class A> __self &operator[](const A &) const;
    __self *operator->() const;
    __self &operator*() const;
    __self &operator++(), &operator--(), operator++(int), operator--(int);
    __self *begin() const, *end() const;
#define __CUDALINT_UPDATE(sign) template <class A> __self &operator sign(const A &);
    __CUDALINT_UPDATE(+=) __CUDALINT_UPDATE(-=) __CUDALINT_UPDATE(*=) __CUDALINT_UPDATE(/=)
    __CUDALINT_UPDATE(|=) __CUDALINT_UPDATE(&=) __CUDALINT_UPDATE(^=)
    __CUDALINT_MEMBERS
    char __bytes[__CUDALINT_GUESSED_SIZE];
};

#define __CUDALINT_BINARY(sign)                                                                        \
    template <class A, class B,                                                                        \
              class = char[__is_same(A, __cudalint_unknown) || __is_same(B, __cudalint_unknown) ? 1 : -1]> \
    __cudalint_unknown operator sign(const A &, const B &);
__CUDALINT_BINARY(+) __CUDALINT_BINARY(-) __CUDALINT_BINARY(*) __CUDALINT_BINARY(/) __CUDALINT_BINARY(%)
__CUDALINT_BINARY(<) __CUDALINT_BINARY(>) __CUDALINT_BINARY(<=) __CUDALINT_BINARY(>=) __CUDALINT_BINARY(==)
__CUDALINT_BINARY(!=) __CUDALINT_BINARY(&) __CUDALINT_BINARY(|) __CUDALINT_BINARY(^) __CUDALINT_BINARY(<<)
__CUDALINT_BINARY(>>)
#pragma clang force_cuda_host_device end
