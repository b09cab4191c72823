// However the clock is wrapped, two readings that are subtracted make an interval.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <functional>
#include <iostream>
#include <map>
#include <memory>
#include <string>
#include <sys/time.h>
#include <vector>

__global__ void blur(float *image) { image[threadIdx.x] *= 0.5f; }

static double now()
{
    timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return t.tv_sec + 1e-9 * t.tv_nsec;
}

void timeval_parts(float *d)
{
    timeval a, b, gap;
    gettimeofday(&a, NULL);
    blur<<<1, 256>>>(d);
    gettimeofday(&b, NULL); // expect: timer-misses-work
    timersub(&b, &a, &gap);
    printf("%ld\n", gap.tv_sec * 1000000 + gap.tv_usec);
}

void subtract_then_add(float *d)
{
    double total = 0;
    for (int i = 0; i < 100; i++) {
        total -= now();
        blur<<<1, 256>>>(d);
        total += now(); // expect: timer-misses-work
    }
    printf("%f\n", total);
}

struct Guard {
    double start = now();
    ~Guard() { std::cout << now() - start; }
};

void guarded(float *d)
{
    Guard guard; // expect: timer-misses-work
    blur<<<1, 256>>>(d);
}

struct Stopwatch {
    virtual void start() = 0;
    virtual double stop() = 0;
    virtual ~Stopwatch() {}
};

struct WallStopwatch : Stopwatch {
    void start() override { begin = now(); }
    double stop() override { return now() - begin; }
    double begin;
};

void virtual_stopwatch(float *d)
{
    std::unique_ptr<Stopwatch> watch(new WallStopwatch);
    watch->start();
    blur<<<1, 256>>>(d);
    printf("%f\n", watch->stop()); // expect: timer-misses-work
}

static double time_of(const std::function<void()> &body)
{
    double start = now();
    body();
    return now() - start; // expect: timer-misses-work
}

void through_std_function(float *d)
{
    printf("%f\n", time_of([&] { blur<<<1, 256>>>(d); }));
}

struct Timers {
    std::map<std::string, double> started;
    void tic(const std::string &name) { started[name] = now(); }
    double toc(const std::string &name) { return now() - started[name]; }
};

void named_timers(float *d)
{
    Timers timers;
    timers.tic("blur");
    blur<<<1, 256>>>(d);
    printf("%f\n", timers.toc("blur")); // expect: timer-misses-work
}

void best_of_many(float *d)
{
    double best = 1e9;
    for (int i = 0; i < 20; i++) {
        double start = now();
        blur<<<1, 256>>>(d);
        best = std::min(best, now() - start); // expect: timer-misses-work
    }
    printf("%f\n", best);
}

void samples_in_an_array(float *d)
{
    std::vector<std::chrono::steady_clock::time_point> marks;
    marks.push_back(std::chrono::steady_clock::now());
    blur<<<1, 256>>>(d);
    marks.push_back(std::chrono::steady_clock::now()); // expect: timer-misses-work
    std::cout << std::chrono::duration<double>(marks[1] - marks[0]).count();
}

void optional_timing(float *d, bool verbose)
{
    clock_t start = 0;
    if (verbose)
        start = clock();
    blur<<<1, 256>>>(d);
    if (verbose)
        printf("%ld\n", clock() - start); // expect: timer-misses-work
}

struct WaitingGuard {
    double start = now();
    ~WaitingGuard()
    {
        cudaDeviceSynchronize();
        printf("%f\n", now() - start);
    }
};

void guard_that_waits(float *d)
{
    WaitingGuard guard;
    blur<<<1, 256>>>(d);
}

struct Buffer {
    float *data;
    Buffer() { cudaMalloc(&data, 1024); }
    ~Buffer() { cudaFree(data); }
};

void destructor_frees_first()
{
    Guard guard;
    Buffer buffer;
    blur<<<1, 256>>>(buffer.data);
}

void owner_frees_first()
{
    Guard guard;
    auto buffer = std::make_unique<Buffer>();
    blur<<<1, 256>>>(buffer->data);
}

void time_budget(float *d)
{
    double start = now();
    while (now() - start < 2.0)
        blur<<<1, 256>>>(d);
}

void seeds(float *d)
{
    srand(time(NULL));
    blur<<<1, 256>>>(d);
    srand(time(NULL));
}

void enqueue_cost_and_total(float *d)
{
    double start = now();
    blur<<<1, 256>>>(d);
    double queued = now();
    cudaDeviceSynchronize();
    printf("%f %f\n", queued - start, now() - start);
}

void enqueue_cost_and_wait(float *d)
{
    double start = now();
    blur<<<1, 256>>>(d);
    double queued = now();
    cudaDeviceSynchronize();
    printf("%f %f\n", queued - start, now() - queued);
}

void enqueue_cost_and_events(float *d, cudaEvent_t begin, cudaEvent_t end)
{
    cudaEventRecord(begin);
    double start = now();
    blur<<<1, 256>>>(d);
    double queued = now();
    cudaEventRecord(end);
    cudaEventSynchronize(end);
    float ms;
    cudaEventElapsedTime(&ms, begin, end);
    printf("%f %f\n", queued - start, ms);
}

static double origin;
static double uptime() { return now() - origin; }

void differences_of_differences(float *d)
{
    origin = now();
    blur<<<1, 256>>>(d);
    double start = uptime();
    printf("%f\n", uptime() - start);
}
