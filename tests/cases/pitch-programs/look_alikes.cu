// flags: --select pitch
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <cuda.h>
#include <vector>

#define UP cudaMemcpyHostToDevice
#define DOWN cudaMemcpyDeviceToHost
#define ACROSS cudaMemcpyDeviceToDevice
#define XY int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y
#define GRID dim3((w + 15) / 16, (h + 15) / 16), dim3(16, 16)

static size_t align_up(size_t n, size_t unit) { return (n + unit - 1) & ~(unit - 1); }

__global__ void by_bytes(float *image, size_t pitch, int w, int h)
{
    XY;
    if (x < w && y < h)
        *(float *)((char *)image + y * pitch + x * sizeof(float)) = 0;
}

__global__ void by_elements(float *image, size_t stride, int w, int h)
{
    XY;
    if (x < w && y < h)
        image[y * stride + x] = 0;
}

__global__ void divides_itself(float *image, size_t pitch, int w, int h)
{
    XY;
    pitch /= sizeof *image;
    if (x < w && y < h)
        image[y * pitch + x] = 0;
}

void pitch_of_ones_own(int w, int h)
{
    size_t pitch = align_up(w * sizeof(float), 256), row = w * sizeof(float);
    std::vector<float> host(w * h);
    float *padded, *dense;
    cudaMalloc(&padded, pitch * h);
    cudaMalloc(&dense, row * h);
    cudaMemcpy2D(padded, pitch, host.data(), row, row, h, UP);
    by_bytes<<<GRID>>>(padded, pitch, w, h);
    by_bytes<<<GRID>>>(dense, row, w, h);
    divides_itself<<<GRID>>>(dense, row, w, h);
    by_elements<<<GRID>>>(padded, pitch / sizeof(float), w, h);
    cudaMemset(padded, 0, pitch * h);
}

void constant_quarter_of_the_rows()
{
    const int w = 400, h = 400, quarter = 100;
    std::vector<float> host(w * h);
    float *device;
    size_t pitch;
    cudaMallocPitch(&device, &pitch, w * sizeof(float), h);
    cudaMemcpy2D(device, pitch, host.data(), w * sizeof(float), quarter * sizeof(float), quarter, UP);
    cudaMemcpy2D(host.data(), quarter * sizeof(float), device, pitch, quarter * sizeof(float), h, DOWN);
    const size_t border_bytes = 16;
    cudaMemset2D(device, pitch, 0, border_bytes, h);
    by_bytes<<<GRID>>>(device, pitch, quarter, quarter);
}

void interior_of_a_padded_image(const float *host, int w, int h, int radius)
{
    float *device;
    size_t pitch;
    cudaMallocPitch(&device, &pitch, (w + 2 * radius) * sizeof(float), h + 2 * radius);
    float *origin = device + radius * (pitch / sizeof(float)) + radius;
    cudaMemcpy2D(origin, pitch, host, w * sizeof(float), w * sizeof(float), h, UP);
    by_bytes<<<GRID>>>(origin, pitch, w, h);
    cudaMemcpy2D(device, pitch, (char *)device + h * pitch, pitch, (w + 2 * radius) * sizeof(float), radius, ACROSS);
    cudaMemset(device, 0, radius * pitch);
}

void bit_mask_and_packed_words(int w, int h)
{
    uint32_t *bits, *words;
    float *image;
    size_t first, second, third;
    cudaMallocPitch(&image, &first, w * sizeof(float), h);
    cudaMallocPitch(&bits, &second, (w + 7) / 8, h);
    cudaMemset2D(bits, second, 0, (w + 7) / 8, h);
    unsigned char *grey;
    cudaMallocPitch(&grey, &third, w, h);
    words = (uint32_t *)grey;
    cudaMemset2D(words, third, 0, w, h);
    cudaMemset2D((void *)grey, third, 0, w, h);
}

void bytes_per_pixel_at_run_time(const void *host, int w, int h, int depth, bool wide)
{
    void *device;
    size_t pitch, size = wide ? sizeof(double) : sizeof(float);
    cudaMallocPitch(&device, &pitch, w * depth / 8, h);
    cudaMemcpy2D(device, pitch, host, w * depth / 8, w * depth / 8, h, UP);
    cudaMallocPitch(&device, &pitch, w * size, h);
    cudaMemcpy2D(device, pitch, host, w * size, w * size, h, UP);
}

void column_major(int m, int n)
{
    std::vector<double> host(m * n);
    double *device;
    size_t pitch;
    cudaMallocPitch(&device, &pitch, m * sizeof(double), n);
    cudaMemcpy2D(device, pitch, host.data(), m * sizeof(double), m * sizeof(double), n, UP);
    cudaMemcpy2D(host.data(), sizeof(double), device + 3, pitch, sizeof(double), n, DOWN);
    cudaMemcpy(host.data(), (char *)device + 3 * pitch, m * sizeof(double), DOWN);
}

void side_by_side(const uint8_t *left, const uint8_t *right, int w, int h)
{
    uint8_t *pair;
    size_t pitch;
    cudaMallocPitch(&pair, &pitch, 2 * w, h);
    cudaMemcpy2D(pair, pitch, left, w, w, h, UP);
    cudaMemcpy2D(pair + w, pitch, right, w, w, h, UP);
}

void reshaped(int n)
{
    float *from, *to;
    cudaMalloc(&from, 2 * n * sizeof(float));
    cudaMalloc(&to, 2 * n * sizeof(float));
    cudaMemcpy2D(to, sizeof(float), from, 2 * sizeof(float), sizeof(float), n, ACROSS);
    cudaMemcpy2D(to + n, sizeof(float), from + 1, 2 * sizeof(float), sizeof(float), n, ACROSS);
}

void complex_with_fft_padding(const float *host, int w, int h)
{
    float2 *spectrum;
    cudaMalloc(&spectrum, (w / 2 + 1) * h * sizeof(float2));
    cudaMemcpy2D(spectrum, (w / 2 + 1) * sizeof(float2), host, w * sizeof(float), w * sizeof(float), h, UP);
}

struct Growing {
    float *data = nullptr;
    size_t pitch = 0;
    int w = 0, h = 0;
    void resize(int new_w, int new_h)
    {
        float *fresh;
        size_t fresh_pitch;
        cudaMallocPitch(&fresh, &fresh_pitch, new_w * sizeof(float), new_h);
        if (data)
            cudaMemcpy2D(fresh, fresh_pitch, data, pitch, std::min(w, new_w) * sizeof(float), std::min(h, new_h), ACROSS);
        cudaFree(data);
        data = fresh, pitch = fresh_pitch, w = new_w, h = new_h;
    }
};

void grown()
{
    Growing image;
    image.resize(100, 50);
    image.resize(300, 20);
    cudaMemset2D(image.data, image.pitch, 0, image.w * sizeof(float), image.h);
}

__global__ void halve(float *out, size_t out_pitch, const float *in, size_t in_pitch, int w, int h)
{
    XY;
    if (x < w && y < h)
        ((float *)((char *)out + y * out_pitch))[x] = ((const float *)((const char *)in + 2 * y * in_pitch))[2 * x];
}

void pyramid()
{
    struct { float *data; size_t pitch; int w, h; } level[4];
    for (int i = 0; i < 4; i++) {
        level[i].w = 1000 >> i, level[i].h = 600 >> i;
        cudaMallocPitch(&level[i].data, &level[i].pitch, level[i].w * sizeof(float), level[i].h);
    }
    for (int i = 1; i < 4; i++) {
        int w = level[i].w, h = level[i].h;
        halve<<<GRID>>>(level[i].data, level[i].pitch, level[i - 1].data, level[i - 1].pitch, w, h);
    }
}

__global__ void chroma(uint8_t *uv, size_t pitch, int w, int h)
{
    XY;
    if (y % 2 == 0 && y < h / 2 && x < w)
        if (y < h)
            uv[y * pitch + x] = 128;
    if (x < w && y < h && y == 0)
        uv[y * pitch + x] = 0;
}

void tighter_guard_outside()
{
    const int w = 600, h = 400;
    uint8_t *uv;
    size_t pitch;
    cudaMallocPitch(&uv, &pitch, w, h / 2);
    chroma<<<dim3(38, 26), dim3(16, 16)>>>(uv, pitch, w, h);
}

void pinned_mirror_sized_by_rounding(int w, int h)
{
    float *device, *mirror;
    size_t pitch;
    cudaMallocPitch(&device, &pitch, w * sizeof(float), h);
    cudaMallocHost(&mirror, pitch * h);
    for (int y = 0; y < h; y++)
        memset((char *)mirror + y * pitch, 0, w * sizeof(float));
    mirror[(h - 1) * (pitch / sizeof(float))] = 1;
    cudaMemcpyAsync(device, mirror, pitch * (h - 1) + w * sizeof(float), UP);
    std::vector<char> late;
    late.resize(pitch * h);
    cudaMemcpy2D(late.data(), pitch, device, pitch, w * sizeof(float), h, DOWN);
}

void staging_that_grows(std::vector<char> &staging, int w, int h)
{
    float *device;
    size_t pitch;
    cudaMallocPitch(&device, &pitch, w * sizeof(float), h);
    if (staging.size() < pitch * h)
        staging.resize(pitch * h);
    cudaMemcpy2D(staging.data(), pitch, device, pitch, w * sizeof(float), h, DOWN);
}

void export_with_its_pitch(char *host, size_t capacity, size_t *used_pitch, int w, int h)
{
    float *device;
    size_t pitch;
    cudaMallocPitch(&device, &pitch, w * sizeof(float), h);
    if (capacity < pitch * h)
        return;
    cudaMemcpy2D(host, pitch, device, pitch, w * sizeof(float), h, DOWN);
    *used_pitch = pitch;
}

void driver_sub_rectangle(const float *host, int w, int h, int left, int top)
{
    CUdeviceptr device;
    size_t pitch;
    cuMemAllocPitch(&device, &pitch, w * sizeof(float), h, 4);
    CUDA_MEMCPY2D job = {};
    job.srcMemoryType = CU_MEMORYTYPE_HOST;
    job.srcHost = host;
    job.srcPitch = w * sizeof(float);
    job.dstMemoryType = CU_MEMORYTYPE_DEVICE;
    job.dstDevice = device;
    job.dstPitch = pitch;
    job.srcXInBytes = job.dstXInBytes = left * sizeof(float);
    job.srcY = job.dstY = top;
    job.WidthInBytes = (w - left) * sizeof(float);
    job.Height = h - top;
    cuMemcpy2D(&job);
}

void one_block_for_both_directions(float *host, int w, int h, int d)
{
    cudaPitchedPtr volume;
    cudaExtent extent = make_cudaExtent(w * sizeof(float), h, d);
    cudaMalloc3D(&volume, extent);
    cudaMemcpy3DParms job = {0};
    job.srcPtr = make_cudaPitchedPtr(host, extent.width, w, h);
    job.dstPtr = volume;
    job.extent = extent;
    job.kind = UP;
    cudaMemcpy3D(&job);
    std::swap(job.srcPtr, job.dstPtr);
    job.kind = DOWN;
    job.srcPos.z = d / 2;
    job.extent.depth = 1;
    cudaMemcpy3D(&job);
}
