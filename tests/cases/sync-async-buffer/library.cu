// What the standard libraries do with a buffer that a copy still uses.
#include <algorithm>
#include <cstdio>
#include <fstream>
#include <iostream>
#include <unistd.h>
#include <utility>

const int COUNT = 4096;

template <class T> static T *in_flight(T *device, cudaMemcpyKind kind)
{
    T *host;
    cudaMallocHost(&host, COUNT * sizeof(T));
    if (kind == cudaMemcpyHostToDevice)
        cudaMemcpyAsync(device, host, COUNT * sizeof(T), kind);
    else
        cudaMemcpyAsync(host, device, COUNT * sizeof(T), kind);
    return host;
}

void copies_over_it(float *d, const float *next)
{
    std::copy_n(next, COUNT, in_flight(d, cudaMemcpyHostToDevice)); // expect: sync-async-buffer "overwrites"
}

void transforms_into_it(float *d, const float *next)
{
    float *h = in_flight(d, cudaMemcpyHostToDevice);
    std::transform(next, next + COUNT, h, [](float x) { return -x; }); // expect: sync-async-buffer
}

void reads_a_stream_into_it(char *d, std::ifstream &in)
{
    in.read(in_flight(d, cudaMemcpyHostToDevice), COUNT); // expect: sync-async-buffer "overwrites"
}

void reads_a_descriptor_into_it(char *d, int descriptor)
{
    read(descriptor, in_flight(d, cudaMemcpyHostToDevice), COUNT); // expect: sync-async-buffer
}

void scans_into_it(float *d)
{
    scanf("%f", in_flight(d, cudaMemcpyHostToDevice)); // expect: sync-async-buffer
}

void prints_its_text(char *d)
{
    printf("%s\n", in_flight(d, cudaMemcpyDeviceToHost)); // expect: sync-async-buffer "reads"
}

void streams_its_text(char *d)
{
    std::cout << in_flight(d, cudaMemcpyDeviceToHost); // expect: sync-async-buffer "reads"
}

void copies_from_an_upload(float *d, float *spare)
{
    float *h = in_flight(d, cudaMemcpyHostToDevice);
    std::copy_n(h, COUNT, spare);
    std::transform(h, h + COUNT, spare, [](float x) { return -x; });
}

void prints_its_address(char *d, float *e)
{
    printf("%s at %p\n", "buffer", in_flight(d, cudaMemcpyDeviceToHost));
    std::cout << in_flight(e, cudaMemcpyDeviceToHost);
}

std::pair<float *, long> only_keeps_the_address(float *d)
{
    float *h = in_flight(d, cudaMemcpyDeviceToHost);
    return std::make_pair(h, std::distance(h, h + COUNT));
}

extern "C" int MPI_Send(const void *, int, int, int, int, int);

void sends_after_a_blocking_upload()
{
    float host[COUNT] = {}, *d;
    cudaMalloc(&d, sizeof host);
    cudaMemcpy(d, host, sizeof host, cudaMemcpyHostToDevice);
    MPI_Send(d, COUNT, 0, 1, 0, 0);
}
