// Stands in for: opencv2/opencv.hpp opencv2/core.hpp opencv2/core/core.hpp opencv2/core/utility.hpp
#pragma once

typedef long long int64;

namespace cv {
int64 getTickCount(), getCPUTickCount();
double getTickFrequency();

class TickMeter {
public:
    TickMeter();
    void start(), stop(), reset();
    int64 getTimeTicks() const, getCounter() const;
    double getTimeMicro() const, getTimeMilli() const, getTimeSec() const;
    double getAvgTimeMilli() const, getAvgTimeSec() const, getFPS() const;
};
}
