// Code for toolkits that are long gone parses in full, and its calls keep their meaning.
#include <cutil_inline.h>
#include <sys/time.h>

texture<float, 2> image;
texture<uchar4, 1, cudaReadModeNormalizedFloat> colours;

__global__ void shade(float *out)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = tex2D(image, i, 0) + tex1Dfetch(colours, i).w + __shfl(out[i], 0);
}

void set_up(float *out, uchar4 *palette, cudaArray *array)
{
    cudaDeviceProp properties;
    cutilSafeCall(cudaGetDeviceProperties(&properties, 0));
    printf("%d %d\n", properties.clockRate, properties.deviceOverlap);
    image.filterMode = cudaFilterModeLinear;
    cudaBindTextureToArray(image, array);
    cudaBindTexture(0, colours, palette, 1024);
    cudaMemAdvise(out, 1024, cudaMemAdviseSetReadMostly, 0);
    cudaMemPrefetchAsync(out, 1024, cudaCpuDeviceId);
    cudaUnbindTexture(image);
}

void waits(float *out, unsigned timer)
{
    cutStartTimer(timer);
    shade<<<64, 256>>>(out);
    cudaThreadSynchronize();
    cutStopTimer(timer);
    printf("%f\n", cutGetTimerValue(timer));
}

void does_not_wait(float *out)
{
    unsigned timer;
    cutCreateTimer(&timer);
    cutStartTimer(timer);
    shade<<<64, 256>>>(out);
    cutStopTimer(timer); // expect: timer-misses-work
    printf("%f\n", cutGetTimerValue(timer));
}
