// Releases that are in order.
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

void each_its_own()
{
    float *d, *pinned, *managed, *pooled, *heap = (float *)malloc(128);
    cudaMalloc(&d, 128);
    cudaHostAlloc(&pinned, 128, 0);
    cudaMallocManaged(&managed, 128);
    cudaMallocAsync(&pooled, 128, 0);
    cudaHostRegister(heap, 128, 0);
    cudaHostUnregister(heap);
    free(heap);
    cudaFree(pooled);
    cudaFree(managed);
    cudaFreeHost(pinned);
    cudaFreeAsync(d, 0);
}

void by_the_same_flag(bool pins)
{
    float *host;
    if (pins)
        cudaMallocHost(&host, 128);
    else
        host = (float *)malloc(128);
    if (pins)
        cudaFreeHost(host);
    else
        free(host);
}

void cleared(float *d)
{
    cudaFree(d);
    d = nullptr;
    cudaFree(d);
    cudaFree(d);
}

void replaced(float *d)
{
    cudaFree(d);
    cudaMalloc(&d, 256);
    cudaMemset(d, 0, 256);
    cudaFree(d);
}

bool on_the_error_path(bool fails)
{
    float *d;
    cudaMalloc(&d, 128);
    if (fails) {
        cudaFree(d);
        return false;
    }
    cudaMemset(d, 0, 128);
    cudaFree(d);
    return true;
}

void by_case(float *d, int step)
{
    switch (step) {
    case 1:
    case 2:
        cudaFree(d);
        break;
    case 3:
        cudaMemset(d, 0, 128);
    }
}

void one_after_another(float **buffers, int count)
{
    for (int i = 0; i < count; i++)
        cudaFree(buffers[i]);
}

void on_the_last_trip(float *d, int count)
{
    for (int i = 0; i < count; i++) {
        cudaMemset(d, 0, 128);
        if (i == count - 1)
            cudaFree(d);
    }
}

struct Shared {
    float *data;
    bool owns = true;
    Shared() { cudaMalloc(&data, 128); }
    Shared(const Shared &other) : data(other.data), owns(false) {}
    ~Shared()
    {
        if (owns)
            cudaFree(data);
    }
};

__global__ void fill(Shared shared)
{
    shared.data[threadIdx.x] = 1;
}

static void clear(Shared shared)
{
    cudaMemset(shared.data, 0, 128);
}

void copies_that_do_not_own()
{
    Shared shared;
    clear(shared);
    fill<<<1, 32>>>(shared);
    scale<<<1, 32>>>(shared.data, 32);
}

struct Unique {
    float *data;
    Unique() { cudaMalloc(&data, 128); }
    Unique(Unique &&other) : data(other.data) { other.data = nullptr; }
    ~Unique() { cudaFree(data); }
};

static void consume(Unique unique)
{
    cudaMemset(unique.data, 0, 128);
}

void moved()
{
    Unique unique;
    consume(static_cast<Unique &&>(unique));
}

void within_a_graph(cudaStream_t stream)
{
    float *d;
    cudaGraph_t graph;
    cudaGraphExec_t runnable;
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    cudaMallocAsync(&d, 128, stream);
    cudaMemsetAsync(d, 0, 128, stream);
    cudaFreeAsync(d, stream);
    cudaStreamEndCapture(stream, &graph);
    cudaGraphInstantiate(&runnable, graph, 0);
    cudaGraphLaunch(runnable, stream);
}

void allocated_anew_by_a_graph(cudaGraphExec_t runnable, float *d)
{
    for (int i = 0; i < 2; i++) {
        cudaGraphLaunch(runnable, 0);
        cudaMemset(d, 0, 128);
        cudaFree(d);
    }
}

void by_a_setting(bool uses_gpu)
{
    float *d;
    cudaMalloc(&d, 128);
    if (uses_gpu)
        cudaFree(d);
    else
        free(d);
}
