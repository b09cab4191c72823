// Tensor cores, PTX, CUB and narrower barriers, each with and without what orders it.
#include <cub/cub.cuh>
#include <cuda/barrier>
#include <mma.h>

__global__ void one_element_many_values(float *v, float *w, int n)
{
    __shared__ float s[256];
    unsigned t = threadIdx.x;
    s[0] = t; // expect: sync-shared-barrier "error: "
    __syncthreads();
    w[t] = s[0];
}

__global__ void one_element_one_value(float *v, float *w, int n)
{
    __shared__ float s[256];
    unsigned t = threadIdx.x;
    s[0] = n;
    w[t] = s[0];
}

__global__ void two_races_on_one_array(float *v, float *w, int n)
{
    __shared__ float s[256];
    unsigned t = threadIdx.x;
    s[t] = v[t];
    w[t] = s[255 - t]; // expect: sync-shared-barrier
    __syncthreads();
    s[t] = 1;
    v[t] = s[t ^ 64]; // expect: sync-shared-barrier
}

__global__ void after_a_goto(float *v, float *w, int n)
{
    __shared__ float s[256];
    unsigned t = threadIdx.x;
    s[t] = v[t];
    if (n < 0)
        goto done;
    w[t] = s[255 - t]; // expect: sync-shared-barrier
    done:;
}

__global__ void producer_arrives_late(float *v, float *w, int n)
{
    __shared__ float s[256];
    unsigned t = threadIdx.x;
    if (t < 128) {
        asm volatile("bar.sync 1, 256;");
        w[t] = s[t + 128];
    } else {
        s[t] = v[t];
        asm volatile("bar.arrive 1, 256;");
    }
}

__global__ void producer_arrives_early(float *v, float *w, int n)
{
    __shared__ float s[256];
    unsigned t = threadIdx.x;
    if (t < 128) {
        asm volatile("bar.sync 1, 256;");
        w[t] = s[t + 128];
    } else {
        asm volatile("bar.arrive 1, 256;");
        s[t] = v[t]; // expect: sync-shared-barrier
    }
}

__global__ void storage_is_reused(float *v, float *w, int n)
{
    using Reduce = cub::BlockReduce<float, 256>;
    __shared__ Reduce::TempStorage storage;
    float a = Reduce(storage).Sum(v[threadIdx.x]);
    float b = Reduce(storage).Sum(w[threadIdx.x]); // expect: sync-shared-barrier
    if (threadIdx.x == 0)
        *v = a + b;
}

__global__ void storage_is_free_again(float *v, float *w, int n)
{
    using Reduce = cub::BlockReduce<float, 256>;
    __shared__ Reduce::TempStorage storage;
    float a = Reduce(storage).Sum(v[threadIdx.x]);
    __syncthreads();
    float b = Reduce(storage).Sum(w[threadIdx.x]);
    if (threadIdx.x == 0)
        *v = a + b;
}

__global__ void fragment_too_early(float *v, float *w, int n)
{
    __shared__ half tile[256];
    nvcuda::wmma::fragment<nvcuda::wmma::matrix_a, 16, 16, 16, half, nvcuda::wmma::row_major> a;
    tile[threadIdx.x] = __float2half(v[threadIdx.x]);
    nvcuda::wmma::load_matrix_sync(a, tile, 16); // expect: sync-shared-barrier
}

__global__ void fragment_in_time(float *v, float *w, int n)
{
    __shared__ half tile[256];
    nvcuda::wmma::fragment<nvcuda::wmma::matrix_a, 16, 16, 16, half, nvcuda::wmma::row_major> a;
    tile[threadIdx.x] = __float2half(v[threadIdx.x]);
    __syncthreads();
    nvcuda::wmma::load_matrix_sync(a, tile, 16);
}

__global__ void matrix_too_early(float *v, float *w, int n)
{
    __shared__ float s[256];
    unsigned t = threadIdx.x;
    s[t] = v[t];
    unsigned r, row = __cvta_generic_to_shared(&s[t % 8 * 32]);
    asm volatile("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1];" : "=r"(r) : "r"(row)); // expect: sync-shared-barrier
    w[t] = r;
}

__global__ void matrix_in_time(float *v, float *w, int n)
{
    __shared__ float s[256];
    unsigned t = threadIdx.x;
    s[t] = v[t];
    __syncthreads();
    unsigned r, row = __cvta_generic_to_shared(&s[t % 8 * 32]);
    asm volatile("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1];" : "=r"(r) : "r"(row));
    w[t] = r;
}

__global__ void only_arrives(float *v, float *w, int n)
{
    __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
    __shared__ float s[256];
    unsigned t = threadIdx.x;
    if (t == 0)
        init(&barrier, 256);
    __syncthreads();
    s[t] = v[t];
    auto token = barrier.arrive();
    w[t] = s[255 - t]; // expect: sync-shared-barrier
    barrier.wait(std::move(token));
}

__global__ void arrives_and_waits(float *v, float *w, int n)
{
    __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
    __shared__ float s[256];
    unsigned t = threadIdx.x;
    if (t == 0)
        init(&barrier, 256);
    __syncthreads();
    s[t] = v[t];
    barrier.arrive_and_wait();
    w[t] = s[255 - t];
}

__global__ void shuffle_orders_nothing(float *v, float *w, int n)
{
    __shared__ float s[256];
    unsigned t = threadIdx.x;
    s[t] = v[t];
    float x = __shfl_xor_sync(~0u, 1.0f, 1);
    w[t] = x + s[t ^ 1]; // expect: sync-shared-barrier "warning: "
}

__global__ void warp_barrier_in_each_branch(float *v, float *w, int n)
{
    __shared__ float s[256];
    unsigned t = threadIdx.x;
    if (t % 2) {
        __syncwarp();
        w[t] = s[t - 1];
    } else {
        s[t] = v[t];
        __syncwarp();
    }
}

void launch(float *v, float *w, int *k, int n, int m)
{
    one_element_many_values<<<1, 256>>>(v, w, n);
    one_element_one_value<<<1, 256>>>(v, w, n);
    two_races_on_one_array<<<1, 256>>>(v, w, n);
    after_a_goto<<<1, 256>>>(v, w, n);
    producer_arrives_late<<<1, 256>>>(v, w, n);
    producer_arrives_early<<<1, 256>>>(v, w, n);
    storage_is_reused<<<1, 256>>>(v, w, n);
    storage_is_free_again<<<1, 256>>>(v, w, n);
    fragment_too_early<<<1, 256>>>(v, w, n);
    fragment_in_time<<<1, 256>>>(v, w, n);
    matrix_too_early<<<1, 256>>>(v, w, n);
    matrix_in_time<<<1, 256>>>(v, w, n);
    only_arrives<<<1, 256>>>(v, w, n);
    arrives_and_waits<<<1, 256>>>(v, w, n);
    shuffle_orders_nothing<<<1, 256>>>(v, w, n);
    warp_barrier_in_each_branch<<<1, 256>>>(v, w, n);
}

__global__ void meets_after_each_step(float *v)
{
    __shared__ float s[64];
    s[threadIdx.x] = v[threadIdx.x];
    __syncthreads();
    for (int step = 16; step && threadIdx.x < 32; step /= 2) {
        s[threadIdx.x] += s[threadIdx.x + step]; // pedantic: sync-shared-barrier
        __syncwarp();
    }
    v[threadIdx.x] = s[threadIdx.x];
}

void launch_steps(float *v) { meets_after_each_step<<<1, 64>>>(v); }

__global__ void bins_from_a_library(float *v, float *w)
{
    __shared__ float bins[64];
    bins[threadIdx.x] = 0;
    __syncthreads();
    atomicAdd(&bins[ilogbf(v[threadIdx.x]) & 63], 1.0f);
    w[threadIdx.x] = bins[threadIdx.x]; // expect: sync-shared-barrier
}

__device__ int counts[2];

__global__ void trips_come_from_data(float *v)
{
    __shared__ float s[256];
    for (int i = counts[1]; i < counts[0]; i++) {
        s[threadIdx.x] = v[i * 256 + threadIdx.x]; // expect: sync-shared-barrier
        __syncthreads();
        v[i * 256 + threadIdx.x] = s[255 - threadIdx.x];
    }
}

__global__ void index_through_a_volatile(unsigned *v)
{
    __shared__ volatile unsigned s[512];
    unsigned t = threadIdx.x;
    s[t] = t ^ 64;
    __syncthreads();
    s[256 + s[t]] = v[t];
    v[t] = s[256 + t]; // expect: sync-shared-barrier
}

void launch_volatile(unsigned *v) { index_through_a_volatile<<<1, 256>>>(v); }

void launch_counted(float *v) { trips_come_from_data<<<1, 256>>>(v); }

struct RunningTotal {
    int total;
    __device__ int operator()(int of_block) { return (total += of_block) - of_block; }
};

// With a callback the block meets twice, so the next scan cannot overtake this one.
__global__ void scans_with_callback(int *v, int rows)
{
    using Scan = cub::BlockScan<int, 128, cub::BLOCK_SCAN_WARP_SCANS>;
    __shared__ Scan::TempStorage storage;
    RunningTotal running = {0};
    for (int row = 0; row < rows; row++) {
        int item = v[row * 128 + threadIdx.x];
        Scan(storage).InclusiveSum(item, item, running);
        v[row * 128 + threadIdx.x] = item;
    }
}

__global__ void scans_with_aggregate(int *v, int rows)
{
    using Scan = cub::BlockScan<int, 128, cub::BLOCK_SCAN_WARP_SCANS>;
    __shared__ Scan::TempStorage storage;
    for (int row = 0; row < rows; row++) {
        int item = v[row * 128 + threadIdx.x], total;
        Scan(storage).InclusiveSum(item, item, total); // expect: sync-shared-barrier
        v[row * 128 + threadIdx.x] = item + total;
    }
}

struct Meeting {
    unsigned long long state;
    template <int ID> __device__ void wait_at() { asm volatile("bar.sync %0, %1;" ::"n"(ID), "r"(int(state))); }
    template <int ID> __device__ void meet() { wait_at<ID>(); }
};

// The method that is called with a template argument has the same object.
__global__ void meets_through_methods(float *v)
{
    __shared__ float s[128];
    Meeting meeting = {128};
    s[threadIdx.x] = v[threadIdx.x];
    meeting.meet<1>();
    v[threadIdx.x] = s[127 - threadIdx.x];
}

// A constructor keeps the storage, and does not touch it.
__global__ void prepares_a_prefix(cub::ScanTileState<int> tiles, int *v)
{
    using Prefix = cub::TilePrefixCallbackOp<int, cuda::std::plus<int>, cub::ScanTileState<int>>;
    __shared__ Prefix::TempStorage storage;
    Prefix prefix(tiles, storage, {}, blockIdx.x);
    v[blockIdx.x * blockDim.x + threadIdx.x] = 0;
}

void launch_meeting(float *v)
{
    meets_through_methods<<<1, 128>>>(v);
}
