// A wait is not put where the GPU may itself be waiting for the host.
#include <chrono>
#include <cuda.h>

__global__ void twice(float *v) { v[threadIdx.x] *= 2; }

__global__ void spin_on_volatile(volatile int *go, float *v)
{
    while (!*go) {
    }
    v[threadIdx.x] = 1;
}

__global__ void spin_on_intrinsic(int *go, float *v)
{
    while (!__ldcv(go))
        __nanosleep(10);
    v[threadIdx.x] = 1;
}

__global__ void halve_until_small(float *v)
{
    while (v[threadIdx.x] > 1)
        v[threadIdx.x] /= 2;
}

void hold_up(void *flag);

static auto now() { return std::chrono::steady_clock::now(); }

long kernel_polls(int *go, float *v)
{
    auto start = now();
    spin_on_volatile<<<1, 32>>>(go, v);
    return (now() - start).count(); // unfixed
}

long kernel_polls_otherwise(int *go, float *v)
{
    auto start = now();
    spin_on_intrinsic<<<1, 32>>>(go, v);
    return (now() - start).count(); // unfixed
}

long stream_polls(CUdeviceptr go, float *v, cudaStream_t stream)
{
    cuStreamWaitValue32(stream, go, 1, 0);
    auto start = now();
    twice<<<1, 32, 0, stream>>>(v);
    return (now() - start).count(); // unfixed
}

long callback_may_poll(int *go, float *v, cudaStream_t stream)
{
    cudaLaunchHostFunc(stream, hold_up, go);
    auto start = now();
    twice<<<1, 32, 0, stream>>>(v);
    return (now() - start).count(); // unfixed
}

long loop_ends_by_itself(float *v)
{
    auto start = now();
    halve_until_small<<<1, 32>>>(v);
    return (now() - start).count();
}

long stream_is_gone(float *v)
{
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    auto start = now();
    twice<<<1, 32, 0, stream>>>(v);
    cudaStreamDestroy(stream);
    return (now() - start).count();
}

struct Filter {
    cudaStream_t stream;
    long run(float *v);
    long run_and_switch(float *v, cudaStream_t next);
};

long Filter::run(float *v)
{
    auto start = now();
    twice<<<1, 32, 0, stream>>>(v);
    return (now() - start).count();
}

long Filter::run_and_switch(float *v, cudaStream_t next)
{
    auto start = now();
    twice<<<1, 32, 0, stream>>>(v);
    stream = next;
    return (now() - start).count();
}
