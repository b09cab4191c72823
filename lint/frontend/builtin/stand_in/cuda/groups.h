// Stands in for: cooperative_groups.h cooperative_groups/*.h
#pragma once

#ifdef __CUDALINT_TOOLKIT__
// The toolkit lacks just the one header that was asked for.
#include <cooperative_groups.h>
#else
#include <cuda_runtime.h>

#pragma clang force_cuda_host_device begin
namespace cooperative_groups {
struct thread_group {
    void sync() const;
    unsigned long long thread_rank() const, size() const, num_threads() const;
};

struct thread_block : thread_group {
    static void sync();
    static unsigned thread_rank(), size(), num_threads();
    static dim3 group_index(), thread_index(), group_dim(), dim_threads();
};

struct grid_group : thread_group {
    void sync() const;
    bool is_valid() const;
    static unsigned long long thread_rank(), size(), num_threads(), block_rank(), num_blocks();
    static dim3 block_index(), group_dim(), dim_blocks();
};

struct cluster_group : thread_group {
    static void sync();
    static unsigned thread_rank(), num_threads(), block_rank(), num_blocks();
    static dim3 block_index(), dim_blocks();
    template <class T> static T *map_shared_rank(T *, int);
};

#define __CUDALINT_WARP_METHODS                                  \
    unsigned meta_group_rank() const, meta_group_size() const;   \
    template <class T> T shfl(T, int) const;                     \
    template <class T> T shfl_up(T, int) const;                  \
    template <class T> T shfl_down(T, int) const;                \
    template <class T> T shfl_xor(T, int) const;                 \
    template <class T> unsigned match_any(T) const;              \
    template <class T> unsigned match_all(T, int &) const;       \
    int any(int) const, all(int) const;                          \
    unsigned ballot(int) const;

struct coalesced_group : thread_group {
    void sync() const;
    unsigned thread_rank() const, size() const, num_threads() const;
    __CUDALINT_WARP_METHODS
};

template <unsigned Size, class Parent = void> struct thread_block_tile : thread_group {
    template <class Other> thread_block_tile(const thread_block_tile<Size, Other> &);
    static void sync();
    static unsigned thread_rank();
    static constexpr unsigned size() { return Size; }
    static constexpr unsigned num_threads() { return Size; }
    __CUDALINT_WARP_METHODS
};
template <unsigned Size = 1024> struct block_tile_memory {};

thread_block this_thread_block();
template <unsigned Size> thread_block this_thread_block(block_tile_memory<Size> &);
grid_group this_grid();
cluster_group this_cluster();
thread_block_tile<1> this_thread();
coalesced_group coalesced_threads();
thread_group tiled_partition(const thread_group &, unsigned);
template <unsigned Size, class Parent> thread_block_tile<Size, Parent> tiled_partition(const Parent &);
template <class Group, class Label> coalesced_group labeled_partition(const Group &, Label);
template <class Group> coalesced_group binary_partition(const Group &, bool);

template <class Group> void sync(const Group &);
template <class Group> void wait(const Group &);
template <unsigned Stages, class Group> void wait_prior(const Group &);
template <class Group> unsigned thread_rank(const Group &);
template <class Group> unsigned group_size(const Group &);
template <class Group, class T, class... Rest> void memcpy_async(const Group &, T *, const Rest &...);
template <class Group, class T, class Operation> T reduce(const Group &, T, Operation);
template <class Group, class T, class... Operation> T inclusive_scan(const Group &, T, Operation...);
template <class Group, class T, class... Operation> T exclusive_scan(const Group &, T, Operation...);
template <class T> struct plus { T operator()(T, T) const; };
template <class T> struct less : plus<T> {};
template <class T> struct greater : plus<T> {};
template <class T> struct bit_and : plus<T> {};
template <class T> struct bit_or : plus<T> {};
template <class T> struct bit_xor : plus<T> {};
}
#pragma clang force_cuda_host_device end
#endif
