// Stands in for: cub/*.cuh
// Also has: cub::*
// The collectives and device-wide algorithms of CUB, with loose types.
#pragma once

#ifdef __CUDALINT_TOOLKIT__
// The toolkit lacks just the one header that was asked for.
#include <cub/cub.cuh>
#else
#include <cuda_fp16.h>

#define CUB_VERSION 300000
#define CubDebugExit(call) ((call) ? exit(1) : (void)0)
#pragma clang force_cuda_host_device begin
namespace cub {
enum BlockReduceAlgorithm { BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY, BLOCK_REDUCE_RAKING, BLOCK_REDUCE_WARP_REDUCTIONS };
enum BlockScanAlgorithm { BLOCK_SCAN_RAKING, BLOCK_SCAN_RAKING_MEMOIZE, BLOCK_SCAN_WARP_SCANS };
enum BlockLoadAlgorithm { BLOCK_LOAD_DIRECT, BLOCK_LOAD_STRIPED, BLOCK_LOAD_VECTORIZE, BLOCK_LOAD_TRANSPOSE, BLOCK_LOAD_WARP_TRANSPOSE };
enum BlockStoreAlgorithm { BLOCK_STORE_DIRECT, BLOCK_STORE_STRIPED, BLOCK_STORE_VECTORIZE, BLOCK_STORE_TRANSPOSE, BLOCK_STORE_WARP_TRANSPOSE };
struct Sum { template <class T> T operator()(T, T) const; };
struct Min : Sum {};
struct Max : Sum {};
struct NullType {};
template <class Key, class Value> struct KeyValuePair { Key key; Value value; };
template <class T> struct DoubleBuffer {
    DoubleBuffer(T * = 0, T * = 0);
    T *Current(), *Alternate(), *d_buffers[2];
    int selector;
};

#define __CUDALINT_COLLECTIVE_OF(name) struct TempStorage { T words[32]; }; name(); name(TempStorage &);
#define __CUDALINT_STEP(name) template <class... A> void name(A &&...);
#define __CUDALINT_REDUCES \
    template <class U, class... A> T Sum(const U &, A...); template <class U, class... A> T Reduce(const U &, A...);
#define __CUDALINT_SCANS \
    __CUDALINT_STEP(InclusiveSum) __CUDALINT_STEP(ExclusiveSum) __CUDALINT_STEP(InclusiveScan) __CUDALINT_STEP(ExclusiveScan)
template <class T, int... Shape> struct BlockReduce { __CUDALINT_COLLECTIVE_OF(BlockReduce) __CUDALINT_REDUCES };
template <class T, int... Shape> struct WarpReduce { __CUDALINT_COLLECTIVE_OF(WarpReduce) __CUDALINT_REDUCES };
template <class T, int... Shape> struct BlockScan { __CUDALINT_COLLECTIVE_OF(BlockScan) __CUDALINT_SCANS };
template <class T, int... Shape> struct WarpScan { __CUDALINT_COLLECTIVE_OF(WarpScan) __CUDALINT_SCANS };
template <class T, int... Shape> struct BlockLoad {
    __CUDALINT_COLLECTIVE_OF(BlockLoad)
    template <class Input, int Count, class... A> void Load(Input, T (&)[Count], A...);
};
template <class T, int... Shape> struct BlockStore {
    __CUDALINT_COLLECTIVE_OF(BlockStore)
    template <class Output, int Count, class... A> void Store(Output, T (&)[Count], A...);
};
template <class T, int... Shape> struct BlockExchange {
    __CUDALINT_COLLECTIVE_OF(BlockExchange) __CUDALINT_STEP(StripedToBlocked) __CUDALINT_STEP(BlockedToStriped)
};
template <class T, int Threads, int Items, class Value = NullType, int... Shape> struct BlockRadixSort {
    __CUDALINT_COLLECTIVE_OF(BlockRadixSort) __CUDALINT_STEP(Sort) __CUDALINT_STEP(SortDescending)
    __CUDALINT_STEP(SortBlockedToStriped)
};

// The stream is the last argument, if it is given.
#define __CUDALINT_PASS(name) template <class... A> static cudaError_t name(void *scratch, size_t &bytes, A...);
#define __CUDALINT_SORTS \
    __CUDALINT_PASS(SortKeys) __CUDALINT_PASS(SortPairs) __CUDALINT_PASS(SortKeysDescending) __CUDALINT_PASS(SortPairsDescending)
#define __CUDALINT_FOLDS \
    __CUDALINT_PASS(Reduce) __CUDALINT_PASS(Sum) __CUDALINT_PASS(Min) __CUDALINT_PASS(Max) __CUDALINT_PASS(ArgMin) __CUDALINT_PASS(ArgMax)
struct DeviceRadixSort { __CUDALINT_SORTS };
struct DeviceSegmentedRadixSort { __CUDALINT_SORTS };
struct DeviceSegmentedSort { __CUDALINT_SORTS };
struct DeviceMergeSort { __CUDALINT_SORTS };
struct DeviceReduce { __CUDALINT_FOLDS __CUDALINT_PASS(ReduceByKey) };
struct DeviceSegmentedReduce { __CUDALINT_FOLDS };
struct DeviceScan { __CUDALINT_PASS(InclusiveSum) __CUDALINT_PASS(ExclusiveSum) __CUDALINT_PASS(InclusiveScan) __CUDALINT_PASS(ExclusiveScan) };
struct DeviceSelect { __CUDALINT_PASS(If) __CUDALINT_PASS(Flagged) __CUDALINT_PASS(Unique) };
struct DevicePartition { __CUDALINT_PASS(If) __CUDALINT_PASS(Flagged) };
struct DeviceHistogram { __CUDALINT_PASS(HistogramEven) __CUDALINT_PASS(HistogramRange) };
struct DeviceRunLengthEncode { __CUDALINT_PASS(Encode) };
}
#pragma clang force_cuda_host_device end
#endif
