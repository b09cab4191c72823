// flags: --extend-select pitch
#include <cstdlib>
#include <cuda.h>
#include <memory>
#include <vector>

#define UP cudaMemcpyHostToDevice
#define DOWN cudaMemcpyDeviceToHost

void device_pitch_for_malloc(int w, int h)
{
    float *host = (float *)malloc(w * h * sizeof(float)), *device;
    size_t pitch;
    cudaMallocPitch(&device, &pitch, w * sizeof(float), h);
    cudaMemcpy2D(device, pitch, host, pitch, w * sizeof(float), h, UP); // expect: pitch-wrong-buffer "is dense, with rows of 4 * w bytes"
}

void device_pitch_for_array()
{
    int table[5][3], *device;
    size_t pitch;
    cudaMallocPitch(&device, &pitch, 3 * sizeof(int), 5);
    cudaMemcpy2D(table, pitch, device, pitch, 3 * sizeof(int), 5, DOWN); // expect: pitch-wrong-buffer
}

void first_of_two_frames()
{
    std::vector<float> frames(2 * 1000 * 600);
    float *device;
    size_t pitch;
    cudaMallocPitch(&device, &pitch, 1000 * sizeof(float), 600);
    cudaMemcpy2D(device, pitch, frames.data(), pitch, 1000 * sizeof(float), 600, UP); // expect: pitch-wrong-buffer
}

void hidden_by_a_round_width()
{
    static float image[512][512];
    float *device;
    size_t pitch;
    cudaMallocPitch(&device, &pitch, sizeof image[0], 512);
    cudaMemcpy2D(device, pitch, image, pitch, sizeof image[0], 512, UP); // expect: pitch-wrong-buffer
}

void device_pitch_for_parameter(const float *host, int w, int h)
{
    float *device;
    size_t pitch;
    cudaMallocPitch(&device, &pitch, w * sizeof(float), h);
    cudaMemcpy2D(device, pitch, host, pitch, w * sizeof(float), h, UP); // expect: pitch-wrong-buffer "host memory"
}

struct Frame {
    std::vector<unsigned char> pixels;
    int w, h;
    void process()
    {
        unsigned char *device;
        size_t pitch;
        cudaMallocPitch(&device, &pitch, 3 * w, h);
        cudaMemcpy2D(pixels.data(), pitch, device, pitch, 3 * w, h, DOWN); // expect: pitch-wrong-buffer
    }
};

void smart_pointer(int w, int h)
{
    auto host = std::make_unique<double[]>(w * h);
    double *device;
    size_t pitch;
    cudaMallocPitch(&device, &pitch, w * sizeof(double), h);
    cudaMemcpy2D(host.get(), pitch, device, pitch, w * sizeof(double), h, DOWN); // expect: pitch-wrong-buffer
}

void swapped(int w, int h)
{
    std::vector<float> host(w * h);
    float *device;
    size_t pitch;
    cudaMallocPitch(&device, &pitch, w * sizeof(float), h);
    cudaMemcpy2D(host.data(), pitch, device, w * sizeof(float), w * sizeof(float), h, DOWN); // expect: pitch-wrong-buffer "swapped"
}

void swapped_between_dense_buffers()
{
    float *narrow, *wide;
    cudaMalloc(&narrow, 100 * 50 * sizeof(float));
    cudaMalloc(&wide, 128 * 50 * sizeof(float));
    cudaMemcpy2D(wide, 100 * sizeof(float), narrow, 128 * sizeof(float), 100 * sizeof(float), 50, cudaMemcpyDeviceToDevice); // expect: pitch-wrong-buffer "swapped"
}

void overwritten_variable(const float *a, const float *b, int m, int k, int n)
{
    float *left, *right;
    size_t pitch;
    cudaMallocPitch(&left, &pitch, k * sizeof(float), m);
    cudaMallocPitch(&right, &pitch, n * sizeof(float), k);
    cudaMemcpy2D(left, pitch, a, k * sizeof(float), k * sizeof(float), m, UP); // expect: pitch-wrong-buffer "has rows of 4 * k bytes"
    cudaMemcpy2D(right, pitch, b, n * sizeof(float), n * sizeof(float), k, UP);
}

void other_element_type(int w, int h)
{
    uchar4 *colour;
    unsigned char *grey;
    size_t colour_pitch, grey_pitch;
    cudaMallocPitch(&colour, &colour_pitch, w * sizeof(uchar4), h);
    cudaMallocPitch(&grey, &grey_pitch, w, h);
    cudaMemset2D(grey, colour_pitch, 0, w, h); // expect: pitch-wrong-buffer
}

void pyramid(int w, int h)
{
    float *full, *half;
    size_t full_pitch, half_pitch;
    cudaMallocPitch(&full, &full_pitch, w * sizeof(float), h);
    cudaMallocPitch(&half, &half_pitch, w / 2 * sizeof(float), h / 2);
    cudaMemset2D(half, full_pitch, 0, w / 2 * sizeof(float), h / 2); // expect: pitch-wrong-buffer
}

void volume(int nx, int ny, int nz)
{
    float *host = new float[nx * ny * nz];
    cudaExtent extent = make_cudaExtent(nx * sizeof(float), ny, nz);
    cudaPitchedPtr device;
    cudaMalloc3D(&device, extent);
    cudaMemcpy3DParms job = {0};
    job.srcPtr.ptr = host;
    job.srcPtr.pitch = device.pitch; // expect: pitch-wrong-buffer
    job.srcPtr.xsize = nx;
    job.srcPtr.ysize = ny;
    job.dstPtr = device;
    job.extent = extent;
    job.kind = UP;
    cudaMemcpy3D(&job);
}

void driver(int w, int h)
{
    std::vector<short> host(w * h);
    CUdeviceptr device;
    size_t pitch;
    cuMemAllocPitch(&device, &pitch, w * sizeof(short), h, 4);
    CUDA_MEMCPY2D job;
    memset(&job, 0, sizeof job);
    job.srcMemoryType = CU_MEMORYTYPE_DEVICE;
    job.srcDevice = device;
    job.srcPitch = pitch;
    job.dstMemoryType = CU_MEMORYTYPE_HOST;
    job.dstHost = host.data();
    job.dstPitch = pitch; // expect: pitch-wrong-buffer
    job.WidthInBytes = w * sizeof(short);
    job.Height = h;
    cuMemcpy2D(&job);
}

void texture_over_dense_memory(int w, int h)
{
    float *padded, *dense;
    size_t pitch;
    cudaMallocPitch(&padded, &pitch, w * sizeof(float), h);
    cudaMalloc(&dense, w * h * sizeof(float));
    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypePitch2D;
    resource.res.pitch2D.devPtr = dense;
    resource.res.pitch2D.desc = cudaCreateChannelDesc<float>();
    resource.res.pitch2D.width = w;
    resource.res.pitch2D.height = h;
    resource.res.pitch2D.pitchInBytes = pitch; // expect: pitch-wrong-buffer
    cudaTextureDesc texture = {};
    cudaTextureObject_t object;
    cudaCreateTextureObject(&object, &resource, &texture, nullptr);
}

static void download(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t bytes, int rows)
{
    cudaMemcpy2D(to, to_pitch, from, from_pitch, bytes, rows, DOWN);
}

void through_a_wrapper(int w, int h)
{
    float *host, *device;
    size_t pitch;
    cudaMallocHost(&host, w * h * sizeof(float));
    cudaMallocPitch(&device, &pitch, w * sizeof(float), h);
    download(host, w * sizeof(float), device, pitch, w * sizeof(float), h);
    download(host, pitch, device, pitch, w * sizeof(float), h); // expect: pitch-wrong-buffer
}

void interior_of_a_grid_with_halo(int n)
{
    float *host = (float *)calloc((n + 2) * (n + 2), sizeof(float)), *device;
    size_t pitch;
    cudaMallocPitch(&device, &pitch, n * sizeof(float), n);
    cudaMemcpy2D(device, pitch, host + n + 3, pitch, n * sizeof(float), n, UP); // expect: pitch-wrong-buffer
}

void host_with_a_padding_of_its_own(int w, int h)
{
    size_t fine = (w * sizeof(float) + 15) / 16 * 16, coarse = (w * sizeof(float) + 511) / 512 * 512;
    float *host = (float *)malloc(fine * h), *mirror = (float *)malloc(coarse * h), *device;
    size_t pitch;
    cudaMallocPitch(&device, &pitch, w * sizeof(float), h);
    cudaMemcpy2D(device, pitch, host, pitch, w * sizeof(float), h, UP); // expect: pitch-wrong-buffer
    cudaMemcpy2D(device, pitch, mirror, pitch, w * sizeof(float), h, UP);
    float *later = (float *)malloc(fine * h);
    cudaMemcpy2D(later, pitch, device, pitch, w * sizeof(float), h, DOWN); // expect: pitch-wrong-buffer
}
