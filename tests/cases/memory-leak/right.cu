// Buffers that are released, or live on.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

__global__ void scale(float *v, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        v[i] *= 2;
}

void adopt(void *memory);
float *pool;

struct Layer {
    float *weights;
    void load() { cudaMalloc(&weights, 128); }
};

float *returned()
{
    float *d;
    cudaMalloc(&d, 128);
    return d + 4;
}

void handed_back(float **out, float *&other)
{
    float *d;
    cudaMalloc(&d, 128);
    *out = d;
    cudaMalloc(&other, 128);
}

void stored(std::vector<float *> &all)
{
    static float *kept;
    float *a, *b, *c;
    cudaMalloc(&kept, 128);
    cudaMalloc(&a, 128);
    cudaMalloc(&b, 128);
    cudaMalloc(&c, 128);
    pool = a;
    all.push_back(b);
    adopt(c);
}

__device__ float *on_device;

__global__ void remember(float *d)
{
    on_device = d;
}

void kept_on_the_device()
{
    float *a, *b;
    cudaMalloc(&a, 128);
    cudaMalloc(&b, 128);
    cudaMemcpyToSymbol(on_device, &a, sizeof a);
    remember<<<1, 1>>>(b);
}

void swapped(int steps)
{
    float *a, *b;
    cudaMalloc(&a, 128);
    cudaMalloc(&b, 128);
    for (int i = 0; i < steps; i++) {
        cudaMemcpy(a, b, 128, cudaMemcpyDeviceToDevice);
        float *other = a;
        a = b;
        b = other;
    }
    cudaFree(a);
    cudaFree(b);
}

void only_if_needed(bool needs)
{
    float *d = nullptr;
    if (needs)
        cudaMalloc(&d, 128);
    cudaFree(d);
}

void in_an_array(int count)
{
    float *parts[16];
    for (int i = 0; i < count; i++)
        cudaMalloc(&parts[i], 128);
    for (int i = count; i-- > 0;)
        cudaFree(parts[i]);
}

void reset()
{
    float *d;
    cudaMalloc(&d, 128);
    cudaDeviceReset();
}

void never_returns()
{
    float *d;
    cudaMalloc(&d, 128);
    exit(1);
}

void handed_to_a_callback(cudaStream_t stream)
{
    float *pinned;
    cudaMallocHost(&pinned, 128);
    cudaLaunchHostFunc(stream, adopt, pinned);
}

static void allocate(float **out)
{
    cudaMalloc(out, 128);
}

int main()
{
    float *a, *b;
    cudaMalloc(&a, 128);
    allocate(&b);
}
