#include "filters.cuh"

__global__ void blur(float *out, const float *in, int radius)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y;
    float sum = 0;
    for (int dy = -radius; dy <= radius; dy++)
        for (int dx = -radius; dx <= radius; dx++)
            sum += in[min(max(y + dy, 0), HEIGHT - 1) * WIDTH + min(max(x + dx, 0), WIDTH - 1)];
    out[y * WIDTH + x] = sum / ((2 * radius + 1) * (2 * radius + 1));
}

// In both of these, every thread does all the work.
static __global__ void brighten(float *out, const float *in, int n)
{
    for (int i = 0; i < n; i++)
        out[i] = 2 * in[i];
}

template <class T> __global__ void invert(T *out, const T *in, int n)
{
    for (int i = 0; i < n; i++)
        out[i] = 1 - in[i];
}

void blur_image(float *out, const float *in, int radius, cudaStream_t stream)
{
    blur<<<dim3(WIDTH / 256, HEIGHT), 256, 0, stream>>>(out, in, radius);
}

void brighten_image(float *out, const float *in)
{
    const int n = 64 * WIDTH;
    brighten<<<n / 256, 256>>>(out, in, n);
}

void invert_image(float *out, const float *in)
{
    const int n = 16 * WIDTH;
    invert<<<n / 256, 256>>>(out, in, n);
}

// It is looked up by name.
extern "C" void plugin_filter(float *out, const float *in)
{
    blur_image(out, in, 50);
}
