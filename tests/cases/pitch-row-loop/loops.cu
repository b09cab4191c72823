// flags: --extend-select pitch
#include <chrono>
#include <cstdio>
#include <cuda.h>
#include <vector>

#define UP cudaMemcpyHostToDevice
#define DOWN cudaMemcpyDeviceToHost
#define CHECK(call) do { if ((call) != cudaSuccess) exit(1); } while (0)

__global__ void work(float *row) { row[threadIdx.x] = 0; }
void consume(const float *row);

void rows(float *device, size_t pitch, const float *host, int w, int h)
{
    for (int y = 0; y < h; y++)
        CHECK(cudaMemcpy((char *)device + y * pitch, host + y * w, w * sizeof(float), UP)); // expect: pitch-row-loop "h rows of 4 * w bytes"
}

void walked_pointers(char *to, const char *from, size_t to_step, size_t from_step, size_t bytes, int count)
{
    while (count--) {
        cudaMemcpyAsync(to, from, bytes, DOWN); // expect: pitch-row-loop
        to += to_step;
        from += from_step;
    }
}

void column(float *host, const float *device, int n, int x)
{
    for (int y = 0; y < n; y++)
        cudaMemcpy(&host[y], &device[y * n + x], sizeof(float), DOWN); // expect: pitch-row-loop
}

struct Body {
    float mass;
    float position[3];
};

void one_field(std::vector<float> &masses, const Body *bodies)
{
    for (size_t i = 0; i < masses.size(); i++)
        cudaMemcpy(&masses[i], &bodies[i].mass, sizeof(float), DOWN); // expect: pitch-row-loop
}

static void copy_row(float *to, const float *from, int n)
{
    cudaMemcpy(to, from, n * sizeof(float), UP);
}

void through_a_helper(float *device)
{
    static float image[480][640];
    for (int y = 0; y < 480; y++)
        copy_row(device + (y + 1) * 642 + 1, image[y], 640); // expect: pitch-row-loop "480 rows"
}

void fills(float *device, int stride, int w, int h)
{
    for (int y = 0; y < h; y++)
        cudaMemset(device + y * stride, 0, w * sizeof(float)); // expect: pitch-row-loop
    for (int y = 0; y < h; y++)
        cudaMemset(device + y * stride, y, w * sizeof(float));
}

void into_an_array(cudaArray_t array, const float *host, int w, int h)
{
    for (int y = 0; y < h; y++)
        cudaMemcpy2DToArray(array, 0, y, host + y * w, w * 4, w * 4, 1, UP); // expect: pitch-row-loop
}

void driver(CUdeviceptr device, size_t pitch, const char *host, int w, int h)
{
    for (int y = 0; y < h; y++)
        cuMemcpyHtoD(device + y * pitch, host + y * w, w); // expect: pitch-row-loop
}

void no_single_copy_would_do(float *device, float *host, float **table, const int *order, const int *lengths, int w, int h)
{
    for (int y = 0; y < h; y++)
        cudaMemcpy(device + y * w, table[y], w * sizeof(float), UP);
    for (int y = 0; y < h; y++)
        cudaMemcpy(device + y * w, host + order[y] * w, w * sizeof(float), UP);
    for (int y = 0; y < h; y++)
        cudaMemcpy(device + y * w, host + y * w, lengths[y] * sizeof(float), UP);
    for (int y = 0; y < h; y++)
        cudaMemcpy(device + y * w, host + y * w, (y + 1) * sizeof(float), UP);
    for (int y = 0; y < h; y++)
        cudaMemcpy(device + y * w, host + (h - 1 - y) * w, w * sizeof(float), UP);
    for (int y = 0; y < h; y++)
        cudaMemcpy(device + y * w, host, w * sizeof(float), UP);
    for (int y = 0; y < h; y++)
        if (lengths[y])
            cudaMemcpy(device + y * w, host + y * w, w * sizeof(float), UP);
    for (int y = 0; y < h; y++)
        cudaMemcpy(device + y * w, device + (y + 1) * w, w * sizeof(float), cudaMemcpyDeviceToDevice);
}

void few_or_large(float *device, const float *host, int n)
{
    for (int channel = 0; channel < 12; channel++)
        cudaMemcpy(device + channel * 2 * n, host + channel * n, n * sizeof(float), UP);
    for (size_t i = 0; i < 64; i++)
        cudaMemcpy(device + (i << 22), host + (i << 20), sizeof(float) << 20, UP);
}

void pipelines(float *device, float *host, cudaStream_t *streams, cudaEvent_t *events, int w, int h)
{
    for (int y = 0; y < h; y++)
        cudaMemcpyAsync(device + y * w, host + y * w, w * sizeof(float), UP, streams[y % 4]);
    for (int y = 0; y < h; y++) {
        cudaMemcpyAsync(device + y * w, host + y * w, w * sizeof(float), UP);
        work<<<1, 256>>>(device + y * w);
    }
    for (int y = 0; y < h; y++) {
        cudaMemcpyAsync(host + y * w, device + y * w, w * sizeof(float), DOWN);
        cudaEventRecord(events[y]);
    }
    for (int y = 0; y < h; y++) {
        cudaMemcpy(host + y * w, device + y * w, w * sizeof(float), DOWN);
        consume(host + y * w);
    }
    for (int y = 0; y < h; y++) {
        fread(host + y * w, sizeof(float), w, stdin);
        cudaMemcpyAsync(device + y * w, host + y * w, w * sizeof(float), UP);
    }
    for (int y = 0; y < h; y++) {
        auto start = std::chrono::steady_clock::now();
        cudaMemcpy(host + y * w, device + y * w, w * sizeof(float), DOWN);
        printf("%ld\n", (long)(std::chrono::steady_clock::now() - start).count());
    }
}
