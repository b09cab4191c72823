#include "stopwatch.hpp"

#include <cstdio>

void Stopwatch::start()
{
    started = std::chrono::steady_clock::now();
}

void Stopwatch::stop()
{
    stopped = std::chrono::steady_clock::now();
}

double Stopwatch::milliseconds() const
{
    return std::chrono::duration<double, std::milli>(stopped - started).count();
}

ScopedTimer::~ScopedTimer()
{
    watch.stop();
    std::printf("%s: %.3f ms\n", label, watch.milliseconds());
}
