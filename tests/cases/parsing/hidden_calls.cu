// What C++ does without saying so decides whether the host has waited.
#include <chrono>
#include <cstdio>

using Clock = std::chrono::steady_clock;
#define SHOW(duration) printf("%ld\n", (long)(duration).count())

__global__ void fill(float *values)
{
    values[blockIdx.x * blockDim.x + threadIdx.x] = 1;
}

void a_copy_keeps_its_value(float *values)
{
    bool waits = true;
    auto finish = [=] {
        auto inner = [&] {
            if (waits)
                cudaDeviceSynchronize();
        };
        inner();
    };
    waits = false;
    auto start = Clock::now();
    fill<<<64, 256>>>(values);
    finish();
    SHOW(Clock::now() - start);
}

void a_reference_follows_its_variable(float *values)
{
    bool waits = true;
    auto finish = [=, &waits] {
        if (waits)
            cudaDeviceSynchronize();
    };
    waits = false;
    auto start = Clock::now();
    fill<<<64, 256>>>(values);
    finish();
    SHOW(Clock::now() - start); // expect: timer-misses-work
}

void a_mutable_lambda_changes_only_its_copy(float *values)
{
    bool waits = true;
    [waits]() mutable { waits = false; }();
    auto start = Clock::now();
    fill<<<64, 256>>>(values);
    if (waits)
        cudaDeviceSynchronize();
    SHOW(Clock::now() - start);
}

void a_lambda_becomes_a_pointer(float *values)
{
    void (*run)(float *) = [](float *target) { fill<<<64, 256>>>(target); };
    auto start = Clock::now();
    run(values);
    SHOW(Clock::now() - start); // expect: timer-misses-work
}

struct WaitsAtEnd {
    ~WaitsAtEnd() { cudaDeviceSynchronize(); }
};

void a_reference_keeps_a_temporary_alive(float *values)
{
    auto start = Clock::now();
    {
        const WaitsAtEnd &guard = WaitsAtEnd();
        fill<<<64, 256>>>(values);
    }
    SHOW(Clock::now() - start);
}

struct Step {
    explicit Step(float *values) { fill<<<64, 256>>>(values); }
    explicit Step(int) { cudaDeviceSynchronize(); }
};

struct NamedStep : Step {
    using Step::Step;
};

void constructors_are_inherited(float *values)
{
    auto start = Clock::now();
    NamedStep first(values);
    SHOW(Clock::now() - start); // expect: timer-misses-work
    NamedStep wait(0);
    start = Clock::now();
    NamedStep second(values);
    NamedStep again(0);
    SHOW(Clock::now() - start);
}
