// flags: --extend-select pitch
#include <cassert>
#include <cuda.h>
#include <vector>

#define UP cudaMemcpyHostToDevice
#define DOWN cudaMemcpyDeviceToHost

void flat(float *host, int w, int h, int count)
{
    float *device;
    size_t pitch;
    cudaMallocPitch(&device, &pitch, w * sizeof(float), h);
    cudaMemcpy(device, host, w * h * sizeof(float), UP); // expect: pitch-ignored "as one run"
    cudaMemsetAsync(device, 0, sizeof(float) * h * w); // expect: pitch-ignored
    cudaMemcpy(host, device, pitch * h, DOWN); // expect: pitch-ignored "not padded like that"
    cudaMemset(device, 0, pitch * h);
    cudaMemcpy(host, device, w * sizeof(float), DOWN);
    cudaMemcpy(host, device, count * sizeof(float), DOWN);
    cudaMemcpy(host, (char *)device + (h - 1) * pitch, w * sizeof(float), DOWN);
    cudaMemcpy(host, device + (h - 1) * w, w * sizeof(float), DOWN); // expect: pitch-ignored "offset"
    cudaMemcpy(host, device + count * w + 3, sizeof(float), DOWN); // expect: pitch-ignored "offset"
    cudaMemcpy2D(device, w * sizeof(float), host, w * sizeof(float), w * sizeof(float), h, UP); // expect: pitch-ignored "destination pitch"
}

void pitch_tested(float *host, int w, int h)
{
    float *device;
    size_t pitch;
    cudaMallocPitch(&device, &pitch, w * sizeof(float), h);
    if (pitch == w * sizeof(float))
        cudaMemcpy(device, host, w * h * sizeof(float), UP);
    else
        cudaMemcpy2D(device, pitch, host, w * sizeof(float), w * sizeof(float), h, UP);
    assert(pitch == w * sizeof(float));
    cudaMemset(device, 0, w * h * sizeof(float));
}

void padded_alike(int w, int h)
{
    float *a, *b, *wider;
    size_t pitch, other;
    cudaMallocPitch(&a, &pitch, w * sizeof(float), h);
    cudaMallocPitch(&b, &pitch, w * sizeof(float), h);
    cudaMallocPitch(&wider, &other, 2 * w * sizeof(float), h);
    cudaMemcpy(b, a, pitch * h, cudaMemcpyDeviceToDevice);
    cudaMemcpy(b, a, w * sizeof(float) * h, cudaMemcpyDeviceToDevice); // expect: pitch-ignored
    cudaMemcpy(wider, a, pitch * h, cudaMemcpyDeviceToDevice); // expect: pitch-ignored
}

void single_row(const float *host, int n)
{
    float *device;
    size_t pitch;
    cudaMallocPitch(&device, &pitch, n * sizeof(float), 1);
    cudaMemcpy(device, host, n * sizeof(float), UP);
}

void guessed_pitch(const char *host)
{
    char *device;
    size_t pitch;
    cudaMallocPitch(&device, &pitch, 200, 100);
    cudaMemcpy2D(device, 256, host, 200, 200, 100, UP); // expect: pitch-ignored
    cudaMemcpy2D(device, 2, host, 1, 1, 100, UP);
}

void size_that_the_walk_takes_for_zero(int h)
{
    const int w = 0;
    float *device;
    size_t pitch;
    cudaMallocPitch(&device, &pitch, w * sizeof(float), h);
    cudaMemset(device, 1, pitch * h);
}

void volume(float *host, int n)
{
    cudaExtent extent = make_cudaExtent(n * sizeof(float), n, n);
    cudaPitchedPtr device;
    cudaMalloc3D(&device, extent);
    cudaMemcpy(host, device.ptr, n * n * n * sizeof(float), DOWN); // expect: pitch-ignored "device.pitch"
    cudaMemset(device.ptr, 0, device.pitch * n * n);
    cudaMemcpy3DParms job = {};
    job.srcPtr = make_cudaPitchedPtr(device.ptr, n * sizeof(float), n, n); // expect: pitch-ignored
    job.dstPtr = make_cudaPitchedPtr(host, n * sizeof(float), n, n);
    job.extent = extent;
    job.kind = DOWN;
    cudaMemcpy3D(&job);
}

void into_an_array(cudaArray_t array, int w, int h)
{
    float *device;
    size_t pitch;
    cudaMallocPitch(&device, &pitch, w * sizeof(float), h);
    cudaMemcpyToArray(array, 0, 0, device, w * h * sizeof(float), cudaMemcpyDeviceToDevice); // expect: pitch-ignored
}

void driver(void *host, int w, int h)
{
    CUdeviceptr device;
    size_t pitch;
    cuMemAllocPitch(&device, &pitch, w * 4, h, 4);
    cuMemsetD32(device, 0, w * h); // expect: pitch-ignored
    cuMemcpyDtoH(host, device + 5 * pitch, w * 4);
}
