// Templates that nothing instantiates, whose calls clang leaves open.
#include <cub/cub.cuh>

template <class T, int N> struct Vector;
template <int N> struct Vector<float, N> {
    float items[N];
    __device__ void fill(float value) { for (float &item : items) item = value; }
    __device__ void fill_together(float value) { fill(value); __syncthreads(); }
};

__device__ float twice(float x) { return 2 * x; }
__device__ int twice(int x) { return 2 * x; }
__device__ float once_all_are_here(float x) { __syncthreads(); return x; }
__device__ int once_all_are_here(int x) { return x; }

template <class T> __global__ void across_a_method(float *out)
{
    __shared__ float s[1024];
    Vector<T, 4> v;
    s[threadIdx.x] = out[threadIdx.x];
    v.fill(0);
    out[threadIdx.x] = s[blockDim.x - 1 - threadIdx.x]; // expect: sync-shared-barrier
}

template <class T> __global__ void across_a_method_that_waits(float *out)
{
    __shared__ float s[1024];
    Vector<T, 4> v;
    s[threadIdx.x] = out[threadIdx.x];
    v.fill_together(0); // gap: could not be told
    out[threadIdx.x] = s[blockDim.x - 1 - threadIdx.x];
}

template <class T> __global__ void across_overloads(float *out, T x)
{
    __shared__ float s[1024];
    s[threadIdx.x] = out[threadIdx.x];
    T y = twice(x);
    out[threadIdx.x] = y + s[blockDim.x - 1 - threadIdx.x]; // expect: sync-shared-barrier
}

template <class T> __global__ void across_overloads_of_which_one_waits(float *out, T x)
{
    __shared__ float s[1024];
    s[threadIdx.x] = out[threadIdx.x];
    T y = once_all_are_here(x); // gap: is not visible
    out[threadIdx.x] = y + s[blockDim.x - 1 - threadIdx.x];
}

template <class T, class Step> __global__ void across_a_functor(float *out, Step step)
{
    __shared__ float s[1024];
    s[threadIdx.x] = out[threadIdx.x];
    step.run(); // gap: could not be told
    out[threadIdx.x] = s[blockDim.x - 1 - threadIdx.x];
}

template <class T, int N> __global__ void reuses_storage(const T *in, T *out, int rows)
{
    extern __shared__ unsigned char bytes[];
    auto &storage = reinterpret_cast<typename cub::BlockReduce<T, N>::TempStorage &>(bytes);
    T total = 0;
    for (int row = 0; row < rows; row++)
        total += cub::BlockReduce<T, N>(storage).Sum(in[row * N + threadIdx.x]); // expect: sync-shared-barrier
    if (threadIdx.x == 0)
        out[blockIdx.x] = total;
}

template <class T, int N> __global__ void waits_before_reuse(const T *in, T *out, int rows)
{
    using Reduce = cub::BlockReduce<T, N>;
    __shared__ typename Reduce::TempStorage storage;
    T total = 0;
    for (int row = 0; row < rows; row++) {
        total += Reduce(storage).Sum(in[row * N + threadIdx.x]);
        __syncthreads();
    }
    if (threadIdx.x == 0)
        out[blockIdx.x] = total;
}

template <class T, int N> __global__ void two_storages(const T *in, T *out)
{
    using Reduce = cub::BlockReduce<T, N>;
    __shared__ typename Reduce::TempStorage first, second;
    T a = Reduce(first).Sum(in[threadIdx.x]);
    T b = Reduce(second).Sum(in[N + threadIdx.x]);
    if (threadIdx.x == 0)
        out[blockIdx.x] = a + b;
}

template <class Base> struct Derived : Base {
    template <int N> __device__ void step(float) {}
    template <int N> __device__ void step(int) {}
    template <class T> __device__ void run(T x) { step<1>(x); }
};

template <class Base> __global__ void calls_its_own_overloads(float *v)
{
    Derived<Base> object;
    object.run(*v);
}
