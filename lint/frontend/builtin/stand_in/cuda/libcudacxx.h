// Stands in for: cuda/std/* cuda/atomic cuda/barrier cuda/pipeline cuda/semaphore cuda/latch cuda/functional cuda/cmath
// Stands in for: cuda_pipeline.h cuda_pipeline_primitives.h cuda_awbarrier.h
// Also has: cuda::*
// libcu++ mirrors the standard library, and adds what threads wait on.
#pragma once

#ifdef __CUDALINT_TOOLKIT__
// The toolkit lacks just the one header that was asked for.
#include <cuda/std/version>
#else
#include <array>
#include <atomic>
#include <chrono>
#include <complex>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <tuple>
#include <type_traits>

#pragma clang force_cuda_host_device begin
namespace cuda {
namespace std {
using namespace ::std;
}

enum thread_scope { thread_scope_system, thread_scope_device, thread_scope_block, thread_scope_thread };
using ::std::memory_order, ::std::memory_order_relaxed, ::std::memory_order_acquire, ::std::memory_order_release,
    ::std::memory_order_acq_rel, ::std::memory_order_seq_cst;
#define __CUDALINT_SCOPE thread_scope = thread_scope_system
#define __CUDALINT_METHOD(Result, name) template <class... A> Result name(A &&...) const volatile;

template <class T> struct __atomic {
    __CUDALINT_METHOD(T, load) __CUDALINT_METHOD(void, store) __CUDALINT_METHOD(T, exchange)
    __CUDALINT_METHOD(T, fetch_add) __CUDALINT_METHOD(T, fetch_sub) __CUDALINT_METHOD(T, fetch_min)
    __CUDALINT_METHOD(T, fetch_max) __CUDALINT_METHOD(T, fetch_and) __CUDALINT_METHOD(T, fetch_or)
    __CUDALINT_METHOD(T, fetch_xor) __CUDALINT_METHOD(bool, compare_exchange_weak)
    __CUDALINT_METHOD(bool, compare_exchange_strong) __CUDALINT_METHOD(void, wait)
    void notify_one() const, notify_all() const;
    T operator=(T) const, operator+=(T) const, operator-=(T) const, operator++() const, operator++(int) const,
      operator--() const, operator--(int) const;
    operator T() const;
    T __value;
};
template <class T, __CUDALINT_SCOPE> struct atomic : __atomic<T> {
    atomic() = default;
    constexpr atomic(T) {}
    using __atomic<T>::operator=;
};
template <class T, __CUDALINT_SCOPE> struct atomic_ref : __atomic<T> {
    explicit atomic_ref(T &);
    using __atomic<T>::operator=;
};
void atomic_thread_fence(memory_order, __CUDALINT_SCOPE);

template <thread_scope, class Completion = void> struct barrier {
    typedef unsigned long long arrival_token;
    barrier() = default;
    barrier(ptrdiff_t);
    arrival_token arrive(ptrdiff_t = 1);
    void wait(arrival_token &&) const, wait_parity(bool) const, arrive_and_wait(), arrive_and_drop();
    unsigned long long __state;
};
template <thread_scope Scope, class Completion> void init(barrier<Scope, Completion> *, ptrdiff_t);
template <thread_scope, ptrdiff_t = 1> struct counting_semaphore {
    counting_semaphore(ptrdiff_t = 0);
    void acquire(), release(ptrdiff_t = 1);
    bool try_acquire();
};
template <thread_scope Scope> using binary_semaphore = counting_semaphore<Scope>;

enum class pipeline_role { producer, consumer };
template <thread_scope, unsigned char Stages> struct pipeline_shared_state { unsigned long long __state[2 * Stages]; };
template <thread_scope> struct pipeline {
    void producer_acquire(), producer_commit(), consumer_wait(), consumer_release();
    bool quit();
};
pipeline<thread_scope_thread> make_pipeline();
template <class Group, thread_scope Scope, unsigned char Stages, class... Role>
pipeline<Scope> make_pipeline(const Group &, pipeline_shared_state<Scope, Stages> *, Role...);
template <unsigned char Prior> void pipeline_consumer_wait_prior(pipeline<thread_scope_thread> &);
template <size_t> struct aligned_size_t { explicit aligned_size_t(size_t); operator size_t() const; size_t value; };
template <class... A> void memcpy_async(A &&...);

template <class = void> struct minimum { template <class T> T operator()(T, T) const; };
template <class = void> struct maximum : minimum<> {};
template <class A, class B> constexpr auto ceil_div(A a, B b) { return (a + b - 1) / b; }
}

void __pipeline_memcpy_async(void *, const void *, size_t, size_t = 0), __pipeline_commit(), __pipeline_wait_prior(size_t);
#pragma clang force_cuda_host_device end
#endif
