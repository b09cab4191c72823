#pragma once

#include <chrono>

class Stopwatch {
public:
    void start();
    void stop();
    double milliseconds() const;

private:
    std::chrono::steady_clock::time_point started, stopped;
};

// Prints how long its scope took.
class ScopedTimer {
public:
    explicit ScopedTimer(const char *label) : label(label)
    {
        watch.start();
    }
    ~ScopedTimer();

private:
    const char *label;
    Stopwatch watch;
};
