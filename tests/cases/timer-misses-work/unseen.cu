// Calls whose bodies are out of sight, and waits that not every path passes.
#include <chrono>
#include <cstdio>

using Clock = std::chrono::steady_clock;
__global__ void blur(float *image) { image[threadIdx.x] *= 0.5f; }
void log_message(int level, const char *format, ...);
void save(const char *path, float *image);
void report_failure(int code);
void launch_elsewhere(float *image);
void wait_elsewhere();
bool is_timing();

#define START auto start = Clock::now()
#define STOP printf("%ld\n", (long)(Clock::now() - start).count())

void logger_waits_for_nothing(float *d, int n)
{
    START;
    blur<<<1, 256>>>(d);
    log_message(2, "launched %d threads", n);
    STOP; // expect: timer-misses-work
}

void unseen_calls_on_error_paths(float *d, int n)
{
    START;
    blur<<<1, 256>>>(d);
    if (n < 0)
        report_failure(1);
    if (n > 256)
        report_failure(2);
    STOP; // expect: timer-misses-work
}

void runtime_calls_that_do_not_wait(float *d, cudaTextureObject_t texture, cudaGraphExec_t graph)
{
    START;
    blur<<<1, 256>>>(d);
    cudaDestroyTextureObject(texture);
    cudaGraphUpload(graph, 0);
    STOP; // expect: timer-misses-work
}

void last_trip_does_not_wait(float *d)
{
    START;
    for (int i = 0; i < 1000; i++) {
        blur<<<1, 256>>>(d);
        if (i % 100 == 0)
            cudaDeviceSynchronize();
    }
    STOP; // expect: timer-misses-work
}

void last_trip_waits(float *d)
{
    START;
    for (int i = 0; i < 1000; i++) {
        blur<<<1, 256>>>(d);
        if (i % 100 == 99)
            cudaDeviceSynchronize();
    }
    STOP;
}

void message_and_a_buffer(float *d)
{
    START;
    blur<<<1, 256>>>(d);
    save("out.png", d); // gap: 'save' may or may not wait
    STOP;
}

void may_queue_work()
{
    float *d;
    cudaMalloc(&d, 1024);
    START;
    launch_elsewhere(d); // gap: 'launch_elsewhere' may leave work running
    STOP;
}

void wait_settles_it(float *d)
{
    START;
    blur<<<1, 256>>>(d);
    launch_elsewhere(d);
    cudaDeviceSynchronize();
    STOP;
}

void one_flag_for_wait_and_timer(float *d, bool timing)
{
    START;
    blur<<<1, 256>>>(d);
    if (timing)
        cudaDeviceSynchronize();
    if (timing)
        STOP;
}

void flag_is_asked_for_twice(float *d)
{
    START;
    blur<<<1, 256>>>(d);
    if (is_timing()) // gap: 'is_timing' may or may not wait
        wait_elsewhere();
    if (is_timing())
        STOP;
}

void each_mode_waits(float *d, float *h, int mode)
{
    START;
    blur<<<1, 256>>>(d);
    if (mode == 0)
        cudaDeviceSynchronize();
    else if (mode == 1)
        cudaMemcpy(h, d, 4, cudaMemcpyDeviceToHost);
    STOP;
}

void launch_and_wait_share_a_flag(float *d, bool on_gpu)
{
    START;
    if (on_gpu)
        blur<<<1, 256>>>(d);
    if (on_gpu)
        cudaDeviceSynchronize();
    STOP;
}
