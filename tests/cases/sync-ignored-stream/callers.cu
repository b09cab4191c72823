// Functions that are given a stream.
#include <cub/cub.cuh>
#include <cublas_v2.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/sort.h>

__global__ void twice(float *v) { v[threadIdx.x] *= 2; }
__global__ void copy(float *to, const float *from) { to[threadIdx.x] = from[threadIdx.x]; }
__global__ void defined_elsewhere(float *v);
__constant__ float gain;
__global__ void amplify(float *v) { v[threadIdx.x] *= gain; }
void finish(cudaStream_t);
void log_message(const char *format, ...);

void second_launch_forgets(float *v, cudaStream_t stream)
{
    twice<<<1, 32, 0, stream>>>(v);
    log_message("halfway, %d", 1);
    twice<<<1, 32>>>(v); // expect: sync-ignored-stream "error: kernel 'twice' uses 'v' in the default stream, which may not be ordered with kernel 'twice' in stream 'stream'"
}

void fill_forgets(float *v, cudaStream_t stream)
{
    cudaMemset(v, 0, 128); // expect: sync-ignored-stream
    defined_elsewhere<<<1, 32, 0, stream>>>(v);
}

void download_forgets(float *h, float *v, cudaStream_t stream)
{
    twice<<<1, 32, 0, stream>>>(v);
    cudaMemcpy(h, v, 128, cudaMemcpyDeviceToHost); // expect: sync-ignored-stream
}

void constant_changes_under_the_kernel(float *v, float next, cudaStream_t stream)
{
    amplify<<<1, 32, 0, stream>>>(v);
    cudaMemcpyToSymbol(gain, &next, sizeof next); // expect: sync-ignored-stream "'gain'"
}

void never_uses_it(float *v, cudaStream_t stream)
{
    twice<<<1, 32, 0, 0>>>(v); // expect: sync-ignored-stream "error: kernel 'twice' uses 'v' in the default stream, which may not be ordered with the caller's work"
}

void takes_it_by_reference(float *v, const cudaStream_t &stream)
{
    twice<<<1, 32>>>(v); // expect: sync-ignored-stream "error: "
}

float reads_an_element(cudaStream_t stream)
{
    thrust::device_vector<float> v(32);
    twice<<<1, 32, 0, stream>>>(thrust::raw_pointer_cast(v.data()));
    return v[0]; // expect: sync-ignored-stream
}

void uses_it_for_another_buffer(float *v, float *w, cudaStream_t stream)
{
    twice<<<1, 32, 0, stream>>>(v);
    twice<<<1, 32>>>(w); // pedantic: sync-ignored-stream
}

static void scale(float *v, cudaStream_t stream = 0) { twice<<<1, 32, 0, stream>>>(v); }

void helper_is_not_given_it(float *v, float *w, cudaStream_t stream)
{
    scale(v); // expect: sync-ignored-stream
    copy<<<1, 32, 0, stream>>>(w, v);
}

void scan_forgets(void *scratch, size_t bytes, float *in, float *sums, cudaStream_t stream)
{
    cub::DeviceScan::InclusiveSum(nullptr, bytes, in, sums, 32);
    cub::DeviceScan::InclusiveSum(scratch, bytes, in, sums, 32); // expect: sync-ignored-stream "'sums'"
    twice<<<1, 32, 0, stream>>>(sums);
}

__global__ void pick(float *to, const float *sums, int n) { to[threadIdx.x] = sums[n / 2]; }

void scan_feeds_a_search(void *scratch, size_t bytes, float *in, float *sums, int n, cudaStream_t stream)
{
    cub::DeviceScan::InclusiveSum(scratch, bytes, in, sums, n); // expect: sync-ignored-stream "with kernel 'pick'"
    pick<<<1, 32, 0, stream>>>(in + n, sums, n);
}

void sort_forgets(float *v, cudaStream_t stream)
{
    twice<<<1, 32, 0, stream>>>(v);
    thrust::sort(thrust::device, v, v + 32); // expect: sync-ignored-stream
}

void new_handle_forgets(float *v, cudaStream_t stream)
{
    const float two = 2;
    cublasHandle_t blas;
    cublasCreate(&blas);
    twice<<<1, 32, 0, stream>>>(v);
    cublasSscal(blas, 32, &two, v, 1); // expect: sync-ignored-stream
}

void event_forgets(float *v, cudaEvent_t done, cudaStream_t stream)
{
    twice<<<1, 32, 0, stream>>>(v);
    cudaEventRecord(done); // expect: sync-ignored-stream "records the event"
}

struct Filter {
    cudaStream_t stream;
    float *data;
    void run();
};

void Filter::run()
{
    cudaMemsetAsync(data, 0, 128); // expect: sync-ignored-stream "warning: "
    twice<<<1, 32, 0, stream>>>(data);
}

void passes_it_on(float *h, float *v, cublasHandle_t blas, cudaStream_t stream)
{
    const float two = 2;
    cudaMemsetAsync(v, 0, 128, stream);
    scale(v, stream);
    cublasSetStream(blas, stream);
    cublasSscal(blas, 32, &two, v, 1);
    thrust::sort(thrust::cuda::par.on(stream), v, v + 32);
    cudaMemcpyAsync(h, v, 128, cudaMemcpyDeviceToHost, stream);
}

void handle_from_the_caller(float *v, cublasHandle_t blas, cudaStream_t stream)
{
    const float two = 2;
    twice<<<1, 32, 0, stream>>>(v);
    cublasSscal(blas, 32, &two, v, 1);
}

void handle_and_no_stream(float *v, cublasHandle_t blas)
{
    const float two = 2;
    cublasSscal(blas, 32, &two, v, 1);
    twice<<<1, 32>>>(v);
}

void waits_first(float *h, float *v, cudaStream_t stream)
{
    twice<<<1, 32, 0, stream>>>(v);
    cudaStreamSynchronize(stream);
    cudaMemcpy(h, v, 128, cudaMemcpyDeviceToHost);
}

void waits_unless_it_is_null(float *h, float *v, cudaStream_t stream)
{
    twice<<<1, 32, 0, stream>>>(v);
    if (stream)
        cudaStreamSynchronize(stream);
    cudaMemcpy(h, v, 128, cudaMemcpyDeviceToHost);
}

void may_wait_first(float *h, float *v, cudaStream_t stream)
{
    twice<<<1, 32, 0, stream>>>(v);
    finish(stream); // gap: 'finish' may or may not wait
    cudaMemcpy(h, v, 128, cudaMemcpyDeviceToHost);
}

void joins_by_events(float *v, cudaEvent_t there, cudaEvent_t back, cudaStream_t stream)
{
    twice<<<1, 32, 0, stream>>>(v);
    cudaEventRecord(there, stream);
    cudaStreamWaitEvent(0, there);
    twice<<<1, 32>>>(v);
    cudaEventRecord(back);
    cudaStreamWaitEvent(stream, back);
    twice<<<1, 32, 0, stream>>>(v);
}

void has_a_path_for_the_null_stream(float *v, cudaStream_t stream)
{
    if (stream == 0)
        cudaMemset(v, 0, 128);
    else
        cudaMemsetAsync(v, 0, 128, stream);
    twice<<<1, 32, 0, stream>>>(v);
}

void sets_up_its_own_buffer(float *v, cudaStream_t stream)
{
    float *zeros;
    cudaMalloc(&zeros, 128);
    cudaMemset(zeros, 0, 128);
    cudaDeviceSynchronize();
    copy<<<1, 32, 0, stream>>>(v, zeros);
    cudaFree(zeros);
}

void is_given_none(float *v)
{
    cudaMemset(v, 0, 128);
    twice<<<1, 32>>>(v);
}
