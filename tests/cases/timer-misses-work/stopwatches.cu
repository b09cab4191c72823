// Stopwatches as people write them.
#include <array>
#include <atomic>
#include <chrono>
#include <cstdio>
#include <functional>
#include <iostream>
#include <memory>
#include <stack>
#include <string>
#include <sys/time.h>
#include <unordered_map>
#include <utility>
#include <vector>

using namespace std::chrono;
using namespace std::chrono_literals;
__global__ void blur(float *image) { image[threadIdx.x] *= 0.5f; }
static void start_blur(float *d, int threads) { blur<<<1, threads>>>(d); }

std::stack<clock_t> starts;
void tic() { starts.push(clock()); }
void toc()
{
    std::cout << double(clock() - starts.top()) / CLOCKS_PER_SEC;
    starts.pop();
}

void stack_of_starts(float *d)
{
    tic();
    blur<<<1, 256>>>(d);
    toc(); // expect: timer-misses-work
}

static timespec difference(timespec start, timespec end)
{
    timespec gap;
    if (end.tv_nsec - start.tv_nsec < 0) {
        gap.tv_sec = end.tv_sec - start.tv_sec - 1;
        gap.tv_nsec = 1000000000 + end.tv_nsec - start.tv_nsec;
    } else {
        gap.tv_sec = end.tv_sec - start.tv_sec;
        gap.tv_nsec = end.tv_nsec - start.tv_nsec;
    }
    return gap;
}

void returns_a_struct(float *d)
{
    timespec a, b;
    clock_gettime(CLOCK_REALTIME, &a);
    blur<<<1, 256>>>(d);
    clock_gettime(CLOCK_REALTIME, &b); // expect: timer-misses-work
    printf("%ld\n", difference(a, b).tv_nsec);
}

template <class F, class... Arguments> double timed(F &&function, Arguments &&...arguments)
{
    auto start = steady_clock::now();
    std::forward<F>(function)(std::forward<Arguments>(arguments)...);
    return (steady_clock::now() - start) / 1ms; // expect: timer-misses-work
}

void variadic(float *d) { std::cout << timed(start_blur, d, 256); }

template <class F> double invoked(F function)
{
    auto start = steady_clock::now();
    std::invoke(function);
    return duration<double>(steady_clock::now() - start).count(); // expect: timer-misses-work
}

void through_invoke(float *d) { std::cout << invoked([=] { start_blur(d, 256); }); }

class Profiler {
public:
    static Profiler &instance()
    {
        static Profiler profiler;
        return profiler;
    }
    void begin(const char *name) { open[name] = high_resolution_clock::now(); }
    void end(const char *name) { spent[name] += duration_cast<microseconds>(high_resolution_clock::now() - open[name]).count(); }

private:
    std::unordered_map<std::string, high_resolution_clock::time_point> open;
    std::unordered_map<std::string, long> spent;
};

void singleton(float *d)
{
    Profiler::instance().begin("blur");
    blur<<<1, 256>>>(d);
    Profiler::instance().end("blur"); // expect: timer-misses-work
}

template <class Unit> class Scoped {
    steady_clock::time_point start;
    double &total;

public:
    explicit Scoped(double &total) : start(steady_clock::now()), total(total) {}
    ~Scoped() { total += duration_cast<Unit>(steady_clock::now() - start).count(); }
};

void template_guard(float *d, double &total)
{
    Scoped<milliseconds> guard(total); // expect: timer-misses-work
    blur<<<1, 256>>>(d);
}

enum Phase { UPLOAD, COMPUTE, PHASES };
static timeval opened[PHASES];
static double spent[PHASES];
static void open_phase(Phase phase) { gettimeofday(&opened[phase], 0); }
static void close_phase(Phase phase)
{
    timeval now;
    gettimeofday(&now, 0);
    spent[phase] += now.tv_sec + now.tv_usec / 1e6 - opened[phase].tv_sec - opened[phase].tv_usec / 1e6;
}

void table_of_phases(float *d, float *h)
{
    open_phase(UPLOAD);
    cudaMemcpy(d, h, 1024, cudaMemcpyHostToDevice);
    close_phase(UPLOAD);
    open_phase(COMPUTE);
    blur<<<1, 256>>>(d);
    close_phase(COMPUTE); // expect: timer-misses-work
}

static double lap()
{
    static auto last = steady_clock::now();
    auto now = steady_clock::now();
    return duration<double>(now - std::exchange(last, now)).count();
}

void laps(float *d)
{
    lap();
    blur<<<1, 256>>>(d);
    printf("%f\n", lap()); // expect: timer-misses-work
}

void generic_lambda(float *d)
{
    auto between = [](auto a, auto b) { return duration<double, std::milli>(b - a).count(); };
    std::array<steady_clock::time_point, 2> marks;
    marks[0] = steady_clock::now();
    blur<<<1, 256>>>(d);
    marks[1] = steady_clock::now(); // expect: timer-misses-work
    std::cout << between(marks[0], marks[1]);
}

struct Stage {
    virtual void run(float *d) = 0;
};
struct BlurStage : Stage {
    void run(float *d) override { blur<<<1, 256>>>(d); }
};

void virtual_launch(float *d)
{
    Stage *stage = new BlurStage;
    clock_t start = clock();
    stage->run(d);
    printf("%ld\n", clock() - start); // expect: timer-misses-work
}

void made_by_the_library(float *d)
{
    std::unique_ptr<Stage> stage = std::make_unique<BlurStage>();
    clock_t start = clock();
    stage->run(d);
    printf("%ld\n", clock() - start); // expect: timer-misses-work
}

void kernel_pointer(float *d, void (*kernel)(float *))
{
    clock_t start = clock();
    kernel<<<1, 256>>>(d);
    printf("%ld\n", clock() - start); // expect: timer-misses-work
}

static void CUDART_CB set_flag(void *flag) { *(volatile bool *)flag = true; }

void callback_is_only_queued(float *d, cudaStream_t stream)
{
    bool done = false;
    clock_t start = clock();
    blur<<<1, 256, 0, stream>>>(d);
    cudaLaunchHostFunc(stream, set_flag, &done);
    printf("%ld\n", clock() - start); // expect: timer-misses-work
    cudaStreamSynchronize(stream);
}

void waits_for_the_callback(float *d, cudaStream_t stream)
{
    bool done = false;
    clock_t start = clock();
    blur<<<1, 256, 0, stream>>>(d);
    cudaLaunchHostFunc(stream, set_flag, &done);
    while (!done) {
    }
    printf("%ld\n", clock() - start);
}

void virtual_call_of_unknown_class(float *d, Stage *stage)
{
    clock_t start = clock();
    blur<<<1, 256>>>(d);
    stage->run(d); // gap: 'Stage::run' may or may not wait
    printf("%ld\n", clock() - start);
}

struct Drain {
    ~Drain() { cudaDeviceSynchronize(); }
};

void guard_in_an_inner_scope(float *d)
{
    clock_t start = clock();
    {
        Drain drain;
        blur<<<1, 256>>>(d);
    }
    printf("%ld\n", clock() - start);
}

void clean_up_label(float *d)
{
    clock_t start = clock();
    blur<<<1, 256>>>(d);
    if (cudaDeviceSynchronize() != cudaSuccess)
        goto done;
    printf("fine\n");
done:
    printf("%ld\n", clock() - start);
}

void frame_rate(float *d, int frames)
{
    auto last = steady_clock::now();
    for (int frame = 0; frame < frames; frame++) {
        blur<<<1, 256>>>(d);
        if (steady_clock::now() - last > 1s) {
            printf("%d\n", frame);
            last = steady_clock::now();
        }
    }
}
