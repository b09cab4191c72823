// These headers need not be installed.
#include <QElapsedTimer>
#include <boost/timer/timer.hpp>
#include <iostream>
#include <opencv2/core/utility.hpp>

__global__ void blur(float *image) { image[threadIdx.x] *= 0.5f; }

void tick_meter(float *d)
{
    cv::TickMeter meter;
    meter.start();
    blur<<<1, 256>>>(d);
    meter.stop(); // expect: timer-misses-work
    cudaDeviceSynchronize();
    meter.start();
    blur<<<1, 256>>>(d);
    cudaDeviceSynchronize();
    meter.stop();
    blur<<<1, 256>>>(d);
    std::cout << meter.getTimeMilli();
}

void tick_count(float *d)
{
    int64 start = cv::getTickCount();
    blur<<<1, 256>>>(d);
    std::cout << (cv::getTickCount() - start) / cv::getTickFrequency(); // expect: timer-misses-work
}

void elapsed_timer(float *d)
{
    QElapsedTimer timer;
    timer.start();
    blur<<<1, 256>>>(d);
    std::cout << timer.restart(); // expect: timer-misses-work
    std::cout << timer.elapsed();
}

void reports_when_destroyed(float *d)
{
    boost::timer::auto_cpu_timer timer; // expect: timer-misses-work
    blur<<<1, 256>>>(d);
}

void stopped_before_the_launch(float *d)
{
    boost::timer::cpu_timer timer;
    timer.stop();
    blur<<<1, 256>>>(d);
    std::cout << timer.elapsed().wall;
}
