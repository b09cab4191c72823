// Where readings are kept, and what their differences are used for.
#include <chrono>
#include <cstdio>
#include <optional>
#include <thread>
#include <utility>
#include <vector>

using Clock = std::chrono::steady_clock;

__global__ void advance(float *p, float dt)
{
    p[blockIdx.x * blockDim.x + threadIdx.x] += dt;
}

static double seconds(Clock::duration d)
{
    return std::chrono::duration<double>(d).count();
}

void a_table_of_marks(float *p)
{
    std::vector<Clock::time_point> marks;
    marks.push_back(Clock::now());
    advance<<<64, 256>>>(p, 1);
    cudaDeviceSynchronize();
    marks.push_back(Clock::now());
    advance<<<64, 256>>>(p, 2);
    marks.push_back(Clock::now()); // expect: timer-misses-work "only the launch"
    for (size_t i = 1; i < marks.size(); i++)
        printf("%f\n", seconds(marks[i] - marks[i - 1]));
}

void an_optional_start(float *p)
{
    std::optional<Clock::time_point> start;
    start = Clock::now();
    advance<<<64, 256>>>(p, 1);
    printf("%f\n", seconds(Clock::now() - *start)); // expect: timer-misses-work
}

void a_pair_of_readings(float *p)
{
    auto start = Clock::now();
    advance<<<64, 256>>>(p, 1);
    auto span = std::make_pair(start, Clock::now()); // expect: timer-misses-work
    printf("%f\n", seconds(span.second - span.first));
}

static void time_many_streams(float *p, int waited)
{
    cudaStream_t streams[16];
    for (int i = 0; i < 16; i++)
        cudaStreamCreate(&streams[i]);
    auto start = Clock::now();
    for (int i = 0; i < 16; i++)
        advance<<<64, 256, 0, streams[i]>>>(p + i * 64 * 256, 1);
    for (int i = 0; i < waited; i++)
        cudaStreamSynchronize(streams[i]);
    printf("%f\n", seconds(Clock::now() - start)); // expect: timer-misses-work "leaves that out"
}

void waits_for_the_first_stream(float *p)
{
    time_many_streams(p, 1);
}

void waits_for_them_backwards(float *p)
{
    cudaStream_t streams[16];
    for (int i = 0; i < 16; i++)
        cudaStreamCreate(&streams[i]);
    auto start = Clock::now();
    for (int i = 0; i < 16; i++)
        advance<<<64, 256, 0, streams[i]>>>(p + i * 64 * 256, 1);
    for (int i = 15; i >= 0; i--)
        cudaStreamSynchronize(streams[i]);
    printf("%f\n", seconds(Clock::now() - start));
}

void holds_a_frame_rate(float *p)
{
    auto start = Clock::now();
    advance<<<64, 256>>>(p, 1);
    std::this_thread::sleep_for(std::chrono::milliseconds(16) - (Clock::now() - start));
}

void steps_in_real_time(float *p)
{
    auto last = Clock::now();
    for (int frame = 0; frame < 1000; frame++) {
        auto now = Clock::now();
        advance<<<64, 256>>>(p, seconds(now - last));
        last = now;
    }
}

void set_up_ends_by_clearing_a_counter(float *p, const float *host, int *counter)
{
    auto start = Clock::now();
    cudaMemcpy(p, host, 1 << 24, cudaMemcpyHostToDevice);
    cudaMemset(counter, 0, sizeof *counter);
    printf("%f\n", seconds(Clock::now() - start));
}

void set_up_ends_by_clearing_much(float *p, const float *host, float *q)
{
    auto start = Clock::now();
    cudaMemcpy(p, host, 1 << 24, cudaMemcpyHostToDevice);
    cudaMemset(q, 0, 1 << 28);
    printf("%f\n", seconds(Clock::now() - start)); // expect: timer-misses-work
}
