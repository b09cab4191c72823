#include <cstdio>

extern "C" double seconds(void);
void blur_async(float *image);
void blur_and_wait(float *image);

int main()
{
    float *image = nullptr;
    double start = seconds();
    blur_and_wait(image);
    double middle = seconds();
    blur_async(image);
    double stop = seconds(); // expect: timer-misses-work "kernel 'blur'"
    printf("%f %f\n", middle - start, stop - middle);
}
