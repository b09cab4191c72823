// What counts as waiting, and what does not.
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cuda.h>
#include <vector>

using Clock = std::chrono::steady_clock;
__global__ void blur(float *image) { image[threadIdx.x] *= 0.5f; }
void defined_elsewhere();

#define START auto start = Clock::now()
#define STOP printf("%ld\n", (long)(Clock::now() - start).count())

void launch_only(float *d)
{
    START;
    blur<<<1, 256>>>(d);
    STOP; // expect: timer-misses-work "kernel 'blur'"
}

void error_check_is_no_wait(float *d)
{
    START;
    blur<<<1, 256>>>(d);
    if (cudaGetLastError() != cudaSuccess) {
        cudaDeviceReset();
        return;
    }
    STOP; // expect: timer-misses-work
}

void idle_stream(float *d)
{
    cudaStream_t idle;
    cudaStreamCreate(&idle);
    START;
    blur<<<1, 256>>>(d);
    cudaStreamSynchronize(idle);
    STOP; // expect: timer-misses-work
}

void copy_skips_non_blocking_stream(float *d, float *h)
{
    cudaStream_t side;
    cudaStreamCreateWithFlags(&side, cudaStreamNonBlocking);
    START;
    blur<<<1, 256, 0, side>>>(d);
    cudaMemcpy(h, d, 4, cudaMemcpyDeviceToHost);
    STOP; // expect: timer-misses-work
}

void event_recorded_too_early(float *d)
{
    cudaEvent_t early;
    cudaEventCreate(&early);
    START;
    cudaEventRecord(early);
    blur<<<1, 256>>>(d);
    cudaEventSynchronize(early);
    STOP; // expect: timer-misses-work
}

void first_stream_only(float *d)
{
    cudaStream_t lanes[4];
    for (auto &lane : lanes)
        cudaStreamCreate(&lane);
    START;
    for (int i = 0; i < 4; i++)
        blur<<<1, 256, 0, lanes[i]>>>(d + 256 * i);
    cudaStreamSynchronize(lanes[0]);
    STOP; // expect: timer-misses-work
}

void discarded_query(float *d)
{
    START;
    blur<<<1, 256>>>(d);
    cudaStreamQuery(0);
    STOP; // expect: timer-misses-work
}

void copy_within_the_device(float *to, float *from)
{
    START;
    cudaMemcpy(to, from, 1 << 20, cudaMemcpyDeviceToDevice);
    STOP; // expect: timer-misses-work "'cudaMemcpy'"
}

void driver_launch(CUfunction kernel, CUstream stream)
{
    START;
    cuLaunchKernel(kernel, 1, 1, 1, 256, 1, 1, 0, stream, nullptr, nullptr);
    STOP; // expect: timer-misses-work
}

void one_variant_forgets(float *d, int variant)
{
    START;
    switch (variant) {
    case 0:
        blur<<<1, 128>>>(d);
        cudaDeviceSynchronize();
        break;
    case 1:
        blur<<<1, 256>>>(d);
        break;
    }
    STOP; // expect: timer-misses-work
}

void waits_for_the_device(float *d)
{
    START;
    blur<<<1, 256>>>(d);
    cudaDeviceSynchronize();
    STOP;
}

void may_wait(float *d, bool wait)
{
    START;
    blur<<<1, 256>>>(d);
    if (wait)
        cudaDeviceSynchronize();
    STOP; // pedantic: timer-misses-work
}

void unknown_function(float *d)
{
    START;
    blur<<<1, 256>>>(d);
    defined_elsewhere(); // gap: 'defined_elsewhere' may or may not wait for kernel 'blur'
    STOP;
}

void function_pointer(float *d, void (*finish)())
{
    START;
    blur<<<1, 256>>>(d);
    finish(); // gap: code out of sight
    STOP;
}

void blocking_copies(float *d, float *h)
{
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    START;
    blur<<<1, 256, 0, stream>>>(d);
    cudaMemcpy(d, h, 4, cudaMemcpyHostToDevice);
    STOP;
}

void pageable_copies(float *d, cudaStream_t stream)
{
    std::vector<float> h(256);
    START;
    cudaMemcpy(d, h.data(), 1024, cudaMemcpyHostToDevice);
    blur<<<1, 256, 0, stream>>>(d);
    cudaMemcpyAsync(h.data(), d, 1024, cudaMemcpyDeviceToHost, stream);
    STOP;
    cudaStreamSynchronize(stream);
}

void free_drains(float *d)
{
    START;
    blur<<<1, 256>>>(d);
    cudaFree(d);
    STOP;
}

void polling(float *d)
{
    START;
    blur<<<1, 256>>>(d);
    while (cudaStreamQuery(0) == cudaErrorNotReady) {
    }
    STOP;
}

void stream_from_the_caller(float *d, cudaStream_t may_be_non_blocking)
{
    START;
    blur<<<1, 256>>>(d);
    cudaStreamSynchronize(may_be_non_blocking);
    STOP; // expect: timer-misses-work
}

void every_stream(float *d, int count)
{
    std::vector<cudaStream_t> lanes(count);
    for (int i = 0; i < count; i++)
        cudaStreamCreateWithFlags(&lanes[i], cudaStreamNonBlocking);
    START;
    for (int i = 0; i < 100; i++)
        blur<<<1, 256, 0, lanes[i % count]>>>(d + 256 * i);
    for (cudaStream_t lane : lanes)
        cudaStreamSynchronize(lane);
    STOP;
}

void joined_by_an_event(float *d)
{
    cudaStream_t a, b;
    cudaEvent_t done;
    cudaStreamCreateWithFlags(&a, cudaStreamNonBlocking);
    cudaStreamCreateWithFlags(&b, cudaStreamNonBlocking);
    cudaEventCreate(&done);
    START;
    blur<<<1, 256, 0, a>>>(d);
    cudaEventRecord(done, a);
    cudaStreamWaitEvent(b, done);
    cudaStreamSynchronize(b);
    STOP;
}

void every_device(float **d, int devices)
{
    START;
    for (int i = 0; i < devices; i++) {
        cudaSetDevice(i);
        blur<<<1, 256>>>(d[i]);
    }
    for (int i = 0; i < devices; i++) {
        cudaSetDevice(i);
        cudaDeviceSynchronize();
    }
    STOP;
}

void waits_on_the_last_trip(float *d, int trips)
{
    START;
    for (int i = 0; i < trips; i++) {
        blur<<<1, 256>>>(d);
        if (i == trips - 1)
            cudaDeviceSynchronize();
    }
    STOP;
}

void launch_and_timer_exclude_each_other(float *d, int mode)
{
    START;
    if (mode == 1)
        blur<<<1, 256>>>(d);
    if (mode == 2)
        STOP;
}

void cpu_work_while_the_gpu_runs(float *d, float *h)
{
    blur<<<1, 256>>>(d);
    START;
    for (int i = 0; i < 1000; i++)
        h[i] = i;
    STOP;
}

__global__ void nothing() {}

void cost_of_a_launch()
{
    START;
    nothing<<<1, 1>>>();
    STOP;
}

void last_device_only(float **d, int devices)
{
    START;
    for (int i = 0; i < devices; i++) {
        cudaSetDevice(i);
        blur<<<1, 256>>>(d[i]);
    }
    cudaDeviceSynchronize();
    STOP; // expect: timer-misses-work
}

void last_halo_of_many(float *d, int steps)
{
    START;
    for (int step = 0; step < steps; step++) {
        blur<<<1, 256>>>(d);
        cudaDeviceSynchronize();
        cudaMemcpyAsync(d, d + 255, 4, cudaMemcpyDeviceToDevice);
    }
    STOP;
}
