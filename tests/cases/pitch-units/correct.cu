// flags: --extend-select pitch
#include <cstddef>
#include <cstdint>
#include <cuda.h>
#include <vector>

#define UP cudaMemcpyHostToDevice
#define DOWN cudaMemcpyDeviceToHost

struct Particle {
    float position[3];
    float mass;
    int kind;
};

void bytes_by_other_means(const float *host, int w, int h, size_t row_bytes)
{
    float *a, *b;
    size_t first, second;
    cudaMallocPitch(&a, &first, w * 4, h);
    cudaMemcpy2D(a, first, host, w << 2, 4 * w, h, UP);
    cudaMallocPitch(&b, &second, row_bytes, h);
    cudaMemcpy2D(b, second, host, row_bytes, row_bytes, h, UP);
    cudaMemset2D(b, second, 0, second, h);
}

void left_quarter(float *host)
{
    const int w = 1024, h = 100, quarter = w / 4, bytes_per_pixel = 4;
    float *a, *b;
    size_t first, second;
    cudaMallocPitch(&a, &first, w * sizeof(float), h);
    cudaMemcpy2D(host, quarter * sizeof(float), a, first, quarter * sizeof(float), h, DOWN);
    cudaMemcpy2D(host, quarter * 4, a, first, quarter * 4, h, DOWN);
    cudaMallocPitch(&b, &second, w * bytes_per_pixel, h);
    cudaMemset2D(b, second, 0, quarter * bytes_per_pixel, h);
}

void one_field_of_each_record(float *masses, unsigned char *bytes, int n)
{
    Particle *particles;
    uchar4 *pixels;
    float *packed;
    cudaMalloc(&particles, n * sizeof(Particle));
    cudaMalloc(&pixels, n * sizeof(uchar4));
    cudaMalloc(&packed, n * 4 * sizeof(float));
    cudaMemcpy2D(masses, sizeof(float), &particles->mass, sizeof(Particle), sizeof(float), n, DOWN);
    cudaMemcpy2D(masses, 12, particles, sizeof(Particle), 12, n, DOWN);
    cudaMemcpy2D(bytes, 1, pixels, 4, 1, n, DOWN);
    cudaMemcpy2D(pixels, 4, bytes, 3, 3, n, UP);
    cudaMemcpy2D(masses, 4, packed, 16, 4, n, DOWN);
    cudaMemset2D((char *)particles + offsetof(Particle, kind), sizeof(Particle), 0, sizeof(int), n);
}

void rows_counted_with_sizeof(const float (&host)[30][20], int n)
{
    float *device;
    size_t pitch;
    cudaMallocPitch(&device, &pitch, sizeof host[0], sizeof host / sizeof host[0]);
    cudaMemcpy2D(device, pitch, host, sizeof host[0], sizeof host[0], sizeof host / sizeof host[0], UP);
    size_t total = n * sizeof(float), rows = total / 4096;
    cudaMallocPitch(&device, &pitch, 4096, rows);
    cudaMemset2D(device, pitch, 0, 4096, rows * 1);
}

void every_fourth_row(float *host, int w, int h)
{
    float *device;
    size_t pitch;
    cudaMallocPitch(&device, &pitch, w * sizeof(float), h);
    size_t stride = pitch / sizeof(float);
    cudaMemcpy2D(host, w * sizeof(float), device, 4 * stride * sizeof(float), w * sizeof(float), h / 4, DOWN);
    cudaMemcpy2D(host, w * sizeof(float), device, 4 * pitch, w * sizeof(float), h / 4, DOWN);
    cudaMemcpy2D(host, sizeof(float), device, pitch + sizeof(float), sizeof(float), h < w ? h : w, DOWN);
}

void planar_video(const uint8_t *host, int w, int h)
{
    uint8_t *frame;
    size_t pitch;
    cudaMallocPitch(&frame, &pitch, w, h * 3 / 2);
    cudaMemcpy2D(frame, pitch, host, w, w, h, UP);
    cudaMemcpy2D(frame + pitch * h, pitch / 2, host + w * h, w / 2, w / 2, h / 2, UP);
}

void floats_kept_in_an_array_of_bytes(const float *host, int w, int h)
{
    cudaChannelFormatDesc format = cudaCreateChannelDesc<unsigned char>();
    cudaArray_t array;
    cudaMallocArray(&array, &format, w * sizeof(float), h);
    cudaMemcpy2DToArray(array, 0, 0, host, w * sizeof(float), w * sizeof(float), h, UP);
}

void volumes(float *host, int nx, int ny, int nz, size_t x_in_bytes)
{
    cudaPitchedPtr device;
    cudaMalloc3D(&device, make_cudaExtent(nx * sizeof(float), ny, nz));
    cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaArray_t array;
    cudaMalloc3DArray(&array, &format, make_cudaExtent(nx, ny, nz));
    cudaMemcpy3DParms job = {};
    job.srcPtr = make_cudaPitchedPtr(host, nx * sizeof(float), nx, ny);
    job.dstPtr = device;
    job.extent = make_cudaExtent((nx - 2) * sizeof(float), ny - 2, nz - 2);
    job.srcPos = make_cudaPos(sizeof(float), 1, 1);
    job.dstPos = make_cudaPos(x_in_bytes, 1, 1);
    job.kind = UP;
    cudaMemcpy3D(&job);
    job.srcPtr = make_cudaPitchedPtr(host, nx * sizeof(float), nx * sizeof(float), ny);
    job.dstPos = make_cudaPos(4, 1, 1);
    cudaMemcpy3D(&job);
    job.dstPtr = cudaPitchedPtr{};
    job.dstArray = array;
    job.dstPos = make_cudaPos(1, 1, 1);
    job.extent.width = nx - 2;
    cudaMemcpy3D(&job);
}

void driver_fills(int w, int h)
{
    CUdeviceptr device;
    size_t pitch;
    cuMemAllocPitch(&device, &pitch, w * sizeof(float4), h, 16);
    cuMemsetD2D32(device, pitch, 0, w * 4, h);
    cuMemsetD2D32(device, pitch, 0, w * sizeof(float4) / 4, h);
    cuMemsetD2D32(device, pitch, 0, pitch / 4, h);
    cuMemsetD2D16(device, pitch, 0, w * 8, h);
    cuMemsetD2D8(device, pitch, 0, w * sizeof(float4), h);
    cuMemsetD32(device, 0, pitch * h / 4);
}

template <typename T> void upload(T *device, size_t pitch, const T *host, int w, int h)
{
    cudaMemcpy2D(device, pitch, host, w * sizeof(T), w * sizeof(T), h, UP);
}

void channels(int w, int h)
{
    std::vector<float> host(w * h * 4);
    float *device;
    size_t pitch;
    cudaMallocPitch(&device, &pitch, w * 4 * sizeof(float), h);
    upload(device, pitch, host.data(), w * 4, h);
    upload((float4 *)device, pitch, (const float4 *)host.data(), w, h);
    upload((char *)device, pitch, (const char *)host.data(), w * 16, h);
}

void texels_of_four_floats(int w, int h)
{
    float *device;
    size_t pitch;
    cudaMallocPitch(&device, &pitch, 4 * w * sizeof(float), h);
    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypePitch2D;
    resource.res.pitch2D.devPtr = device;
    resource.res.pitch2D.desc = cudaCreateChannelDesc<float4>();
    resource.res.pitch2D.width = w;
    resource.res.pitch2D.height = h;
    resource.res.pitch2D.pitchInBytes = pitch;
    cudaTextureDesc sampling = {};
    cudaTextureObject_t object;
    cudaCreateTextureObject(&object, &resource, &sampling, nullptr);
}
