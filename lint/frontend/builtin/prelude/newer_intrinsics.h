// Device functions that clang's wrapper lacks in some versions. As templates they yield to the
// declarations that it has.
#pragma once

template <class T> struct __cudalint_same { typedef T type; };

#define __CUDALINT_LOAD(name) template <class T> __device__ T name(const T *address);
__CUDALINT_LOAD(__ldg) __CUDALINT_LOAD(__ldca) __CUDALINT_LOAD(__ldcg) __CUDALINT_LOAD(__ldcs)
__CUDALINT_LOAD(__ldlu) __CUDALINT_LOAD(__ldcv)
#undef __CUDALINT_LOAD

#define __CUDALINT_STORE(name) \
    template <class T> __device__ void name(T *address, typename __cudalint_same<T>::type value);
__CUDALINT_STORE(__stwb) __CUDALINT_STORE(__stcg) __CUDALINT_STORE(__stcs) __CUDALINT_STORE(__stwt)
#undef __CUDALINT_STORE

#define __CUDALINT_REDUCE(name) template <class T> __device__ T name(unsigned mask, T value);
__CUDALINT_REDUCE(__reduce_add_sync) __CUDALINT_REDUCE(__reduce_min_sync) __CUDALINT_REDUCE(__reduce_max_sync)
__CUDALINT_REDUCE(__reduce_and_sync) __CUDALINT_REDUCE(__reduce_or_sync) __CUDALINT_REDUCE(__reduce_xor_sync)
#undef __CUDALINT_REDUCE

template <int = 0> __device__ void __nanosleep(unsigned nanoseconds);
template <int = 0> __device__ unsigned short atomicCAS(unsigned short *, unsigned short, unsigned short);
template <int = 0> __device__ float2 atomicAdd(float2 *, float2);
template <int = 0> __device__ float4 atomicAdd(float4 *, float4);
template <int = 0> __device__ float __tanhf(float);

enum { __NV_ATOMIC_RELAXED, __NV_ATOMIC_CONSUME, __NV_ATOMIC_ACQUIRE, __NV_ATOMIC_RELEASE, __NV_ATOMIC_ACQ_REL,
       __NV_ATOMIC_SEQ_CST };
enum { __NV_THREAD_SCOPE_THREAD, __NV_THREAD_SCOPE_BLOCK, __NV_THREAD_SCOPE_CLUSTER, __NV_THREAD_SCOPE_DEVICE,
       __NV_THREAD_SCOPE_SYSTEM };
#define __CUDALINT_ORDERED(name) template <class T, class... Rest> __device__ T __nv_atomic_##name(T *, Rest...);
__CUDALINT_ORDERED(fetch_add) __CUDALINT_ORDERED(fetch_sub) __CUDALINT_ORDERED(fetch_min) __CUDALINT_ORDERED(fetch_max)
__CUDALINT_ORDERED(fetch_and) __CUDALINT_ORDERED(fetch_or) __CUDALINT_ORDERED(fetch_xor) __CUDALINT_ORDERED(add)
__CUDALINT_ORDERED(sub) __CUDALINT_ORDERED(min) __CUDALINT_ORDERED(max) __CUDALINT_ORDERED(and) __CUDALINT_ORDERED(or)
__CUDALINT_ORDERED(xor) __CUDALINT_ORDERED(load) __CUDALINT_ORDERED(load_n) __CUDALINT_ORDERED(store)
__CUDALINT_ORDERED(store_n) __CUDALINT_ORDERED(exchange) __CUDALINT_ORDERED(exchange_n)
__CUDALINT_ORDERED(compare_exchange) __CUDALINT_ORDERED(compare_exchange_n)
#undef __CUDALINT_ORDERED
__device__ void __nv_atomic_thread_fence(int order, int scope = __NV_THREAD_SCOPE_SYSTEM);
