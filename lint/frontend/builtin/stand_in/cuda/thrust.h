// Stands in for: thrust/*.h
// Also has: thrust::*
// The containers, policies and algorithms of Thrust, with loose types.
#pragma once

#ifdef __CUDALINT_TOOLKIT__
// The toolkit lacks just the one header that was asked for.
#include <thrust/version.h>
#else
#include <cuda_runtime.h>

#include <iterator>
#include <stdexcept>
#include <vector>

#define THRUST_VERSION 300000
#pragma clang force_cuda_host_device begin
namespace thrust {
namespace detail { struct seq_t {}; }
namespace system { namespace cpp { struct par_t {}; } struct system_error : std::runtime_error {}; }
namespace cuda_cub {
struct execute_on_stream {};
struct execute_on_stream_nosync {};
struct par_t { execute_on_stream on(cudaStream_t const &) const; };
struct par_nosync_t { execute_on_stream_nosync on(cudaStream_t const &) const; };
}
namespace cuda {
extern const cuda_cub::par_t par;
extern const cuda_cub::par_nosync_t par_nosync;
}
extern const cuda_cub::par_t device;
extern const system::cpp::par_t host;
extern const detail::seq_t seq;
using system::system_error;

template <class T> struct device_ptr;
template <class T> struct device_reference {
    operator T() const;
    device_reference &operator=(const T &);
    device_reference &operator=(const device_reference &);
    device_reference &operator+=(const T &), &operator-=(const T &), &operator*=(const T &), &operator++();
    device_ptr<T> operator&() const;
};

// The arithmetic of a random-access iterator.
#define __CUDALINT_ITERATOR(Self, Value, Reference)                                          \
    typedef Value value_type;                                                                \
    typedef Reference reference;                                                             \
    typedef Value *pointer;                                                                  \
    typedef ptrdiff_t difference_type;                                                       \
    typedef std::random_access_iterator_tag iterator_category;                               \
    Reference operator*() const, operator[](ptrdiff_t) const;                                \
    Self operator+(ptrdiff_t) const, operator-(ptrdiff_t) const, operator++(int);            \
    Self &operator++(), &operator--(), &operator+=(ptrdiff_t);                               \
    ptrdiff_t operator-(const Self &) const;                                                 \
    bool operator==(const Self &) const, operator!=(const Self &) const, operator<(const Self &) const;

template <class T> struct device_ptr {
    device_ptr();
    template <class U> explicit device_ptr(U *);
    template <class U> device_ptr(const device_ptr<U> &);
    T *get() const;
    __CUDALINT_ITERATOR(device_ptr, T, device_reference<T>)
};
template <class T> device_ptr<T> device_pointer_cast(T *);
template <class T> device_ptr<T> device_malloc(size_t);
template <class T> void device_free(device_ptr<T>);
template <class T> T *raw_pointer_cast(device_ptr<T>);
template <class T> T *raw_pointer_cast(T *);

#define __CUDALINT_CONTAINER(name, Pointer, Reference)                          \
    template <class T, class Allocator = std::allocator<T>> struct name {      \
        typedef T value_type;                                                  \
        typedef size_t size_type;                                              \
        typedef Pointer iterator, const_iterator;                              \
        name();                                                                \
        name(const name &);                                                    \
        name(std::initializer_list<T>);                                        \
        explicit name(size_t, const T & = T());                                \
        template <class Other, class = typename Other::value_type> name(const Other &); \
        template <class Iterator, class = decltype(*Iterator())> name(Iterator, Iterator); \
        name &operator=(const name &);                                         \
        template <class Other> name &operator=(const Other &);                 \
        iterator data() const, begin() const, end() const, cbegin() const, cend() const; \
        Reference operator[](size_t) const;                                    \
        Reference front() const;                                               \
        Reference back() const;                                                \
        size_t size() const, capacity() const;                                 \
        bool empty() const;                                                    \
        void resize(size_t, const T & = T()), reserve(size_t), push_back(const T &), clear(), shrink_to_fit(), \
            swap(name &);                                                      \
        template <class A, class B> void assign(A, B);                         \
        template <class... A> iterator erase(A...);                            \
        template <class... A> iterator insert(A...);                           \
        template <class Other> bool operator==(const Other &) const;           \
    };
__CUDALINT_CONTAINER(device_vector, device_ptr<T>, device_reference<T>)
__CUDALINT_CONTAINER(host_vector, T *, T &)

// What an algorithm or adaptor yields where its type is not worked out.
struct any_iterator {
    any_iterator();
    template <class T> any_iterator(const T &);
    template <class T> operator T() const;
    template <class T> ptrdiff_t operator-(const T &) const;
    any_iterator operator+(ptrdiff_t) const, operator*() const, operator[](ptrdiff_t) const;
    template <class T> bool operator==(const T &) const;
    template <class T> bool operator!=(const T &) const;
};
template <class A, class B> struct pair { A first; B second; };
template <class... T> struct tuple { tuple(); template <class... A> tuple(const A &...); };
template <class A, class B> pair<A, B> make_pair(A, B);
template <class... T> tuple<T...> make_tuple(T...);
template <int Index, class... T> __type_pack_element<Index, T...> &get(const tuple<T...> &);
template <class T> struct counting_iterator { explicit counting_iterator(T = T()); __CUDALINT_ITERATOR(counting_iterator, T, T) };
template <class T> struct constant_iterator { explicit constant_iterator(T); __CUDALINT_ITERATOR(constant_iterator, T, T) };
template <class T> counting_iterator<T> make_counting_iterator(T);
template <class T> constant_iterator<T> make_constant_iterator(T);
#define __CUDALINT_ADAPTOR(name) \
    template <class...> using name = any_iterator; template <class... A> any_iterator make_##name(A...);
__CUDALINT_ADAPTOR(zip_iterator) __CUDALINT_ADAPTOR(transform_iterator) __CUDALINT_ADAPTOR(permutation_iterator)
__CUDALINT_ADAPTOR(discard_iterator) __CUDALINT_ADAPTOR(reverse_iterator)
template <class Iterator> ptrdiff_t distance(Iterator, Iterator);
template <class T> T min(const T &, const T &);
template <class T> T max(const T &, const T &);
template <class T> void swap(T &, T &);

#define __CUDALINT_FUNCTOR(name, Result) \
    template <class T = void> struct name { template <class A, class... B> Result operator()(A, B...) const; };
__CUDALINT_FUNCTOR(plus, A) __CUDALINT_FUNCTOR(minus, A) __CUDALINT_FUNCTOR(multiplies, A) __CUDALINT_FUNCTOR(divides, A)
__CUDALINT_FUNCTOR(maximum, A) __CUDALINT_FUNCTOR(minimum, A) __CUDALINT_FUNCTOR(negate, A) __CUDALINT_FUNCTOR(square, A)
__CUDALINT_FUNCTOR(identity, A) __CUDALINT_FUNCTOR(less, bool) __CUDALINT_FUNCTOR(greater, bool)
__CUDALINT_FUNCTOR(equal_to, bool) __CUDALINT_FUNCTOR(not_equal_to, bool)
template <class, class> struct unary_function {};
template <class, class, class> struct binary_function {};

// An algorithm's first range follows its policy, if it has one.
template <class A, class B, class...> struct __range { typedef B iterator; };
template <class T> T __value(device_ptr<T>);
template <class T> T __value(const T *);
template <class T> T __value(counting_iterator<T>);
double __value(...);
#define __CUDALINT_FIRST typename __range<A...>::iterator
#define __CUDALINT_ALGORITHM(Result, name) template <class... A> Result name(A...);
#define __CUDALINT_EACH4(Result, a, b, c, d) \
    __CUDALINT_ALGORITHM(Result, a) __CUDALINT_ALGORITHM(Result, b) __CUDALINT_ALGORITHM(Result, c) __CUDALINT_ALGORITHM(Result, d)
#define __CUDALINT_VALUE_OF decltype(__value(*(__CUDALINT_FIRST *)0))
#define __CUDALINT_TWO_ENDS pair<any_iterator, any_iterator>
__CUDALINT_EACH4(void, sort, stable_sort, sort_by_key, stable_sort_by_key)
__CUDALINT_EACH4(void, fill, fill_n, sequence, tabulate) __CUDALINT_EACH4(void, generate, generate_n, for_each, for_each_n)
__CUDALINT_EACH4(void, scatter, scatter_if, replace, replace_if) __CUDALINT_EACH4(void, reverse, shuffle, swap_ranges, uninitialized_fill)
__CUDALINT_EACH4(any_iterator, copy, copy_n, copy_if, unique_copy) __CUDALINT_EACH4(any_iterator, transform, transform_if, gather, merge)
__CUDALINT_EACH4(any_iterator, inclusive_scan, exclusive_scan, inclusive_scan_by_key, exclusive_scan_by_key)
__CUDALINT_EACH4(any_iterator, adjacent_difference, remove_copy_if, set_union, set_intersection)
__CUDALINT_EACH4(any_iterator, transform_inclusive_scan, transform_exclusive_scan, set_difference, binary_search)
__CUDALINT_EACH4(__CUDALINT_FIRST, min_element, max_element, find, find_if)
__CUDALINT_EACH4(__CUDALINT_FIRST, remove, remove_if, unique, partition)
__CUDALINT_EACH4(__CUDALINT_FIRST, lower_bound, upper_bound, stable_partition, find_if_not)
__CUDALINT_EACH4(bool, all_of, any_of, none_of, equal) __CUDALINT_ALGORITHM(bool, is_sorted)
__CUDALINT_ALGORITHM(ptrdiff_t, count) __CUDALINT_ALGORITHM(ptrdiff_t, count_if)
__CUDALINT_ALGORITHM(__CUDALINT_VALUE_OF, reduce) __CUDALINT_ALGORITHM(__CUDALINT_VALUE_OF, inner_product)
__CUDALINT_ALGORITHM(double, transform_reduce)
template <class... A> __CUDALINT_TWO_ENDS reduce_by_key(A...);
template <class... A> __CUDALINT_TWO_ENDS unique_by_key(A...);
template <class... A> pair<__CUDALINT_FIRST, __CUDALINT_FIRST> minmax_element(A...);

namespace random {
struct default_random_engine { default_random_engine(unsigned = 1); unsigned operator()(); void discard(size_t), seed(unsigned); };
typedef default_random_engine minstd_rand;
#define __CUDALINT_DISTRIBUTION(name) \
    template <class T> struct name { name(T = 0, T = 1); template <class Engine> T operator()(Engine &); };
__CUDALINT_DISTRIBUTION(uniform_int_distribution) __CUDALINT_DISTRIBUTION(uniform_real_distribution)
__CUDALINT_DISTRIBUTION(normal_distribution)
}
using namespace random;
}
#pragma clang force_cuda_host_device end
#endif
