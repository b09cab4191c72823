// flags: --extend-select pitch
#include <cuda.h>
#include <vector>

#define UP cudaMemcpyHostToDevice
#define DOWN cudaMemcpyDeviceToHost

void above_pitch(float *to, const float *from, int w, int h)
{
    cudaMemcpy2D(to, w * sizeof(float), from, (w + 2) * sizeof(float), (w + 2) * sizeof(float), h, UP); // expect: pitch-overrun "destination pitch"
    cudaMemcpy2D(to, w * sizeof(float), from, 0, w * sizeof(float), h, UP); // expect: pitch-overrun "source pitch"
    cudaMemcpy2D(to, w * sizeof(float), from, 0, w * sizeof(float), 1, UP);
    cudaMemcpy2D(to, w * sizeof(float), from, sizeof(float), w * sizeof(float), h, UP); // expect: pitch-overrun
}

void pitch_for_width(int w, int h)
{
    std::vector<float> host(w * h);
    float *device;
    size_t pitch;
    cudaMallocPitch(&device, &pitch, w * sizeof(float), h);
    cudaMemcpy2D(host.data(), w * sizeof(float), device, pitch, pitch, h, DOWN); // expect: pitch-overrun
}

void constant_pitch_for_width(float *host)
{
    float *device;
    size_t pitch;
    cudaMallocPitch(&device, &pitch, 100 * sizeof(float), 50);
    cudaMemcpy2D(host, 100 * sizeof(float), device, pitch, pitch, 50, DOWN); // expect: pitch-overrun
}

void transposed(const float *host, int rows, int cols)
{
    float *device;
    size_t pitch;
    cudaMallocPitch(&device, &pitch, rows * sizeof(float), cols);
    cudaMemcpy2D(device, pitch, host, cols * sizeof(float), cols * sizeof(float), rows, UP); // expect: pitch-overrun "swapped"
}

void pitch_of_the_other_dimension(float *device, size_t pitch, int w, int h)
{
    std::vector<float> host(w * h);
    cudaMemcpy2D(device, pitch, host.data(), h * sizeof(float), w * sizeof(float), h, UP); // expect: pitch-overrun "just 4 * w bytes in a row"
    if (w == h)
        cudaMemcpy2D(device, pitch, host.data(), h * sizeof(float), w * sizeof(float), h, UP);
}

void too_many_rows(const float *host, int w, int h)
{
    float *device;
    size_t pitch;
    cudaMallocPitch(&device, &pitch, w * sizeof(float), h);
    cudaMemset2D(device, pitch, 0, w * sizeof(float), h + 2); // expect: pitch-overrun "h + 2 rows"
    cudaMemset2D((char *)device + pitch, pitch, 0, w * sizeof(float), h); // expect: pitch-overrun "h + 1 rows"
    cudaMemset2D((char *)device + pitch, pitch, 0, w * sizeof(float), h - 1);
    cudaMemset2D(device, pitch, 0, w * sizeof(double), h); // expect: pitch-overrun "bytes in a row"
    cudaMemset2D(device + 1, pitch, 0, w * sizeof(float), h); // expect: pitch-overrun "bytes in a row"
    cudaMemset2D(device, pitch, 0, w * h * sizeof(float), h); // expect: pitch-overrun
    cudaMemset2D(device, 2 * pitch, 0, w * sizeof(float), h); // expect: pitch-overrun
    cudaMemset2D(device, pitch, 0, pitch, h);
    cudaMemset(device, 0, pitch * h * sizeof(float)); // expect: pitch-overrun
}

void crop_past_the_bottom()
{
    std::vector<short> image(640 * 480);
    short *device;
    cudaMalloc(&device, 128 * 128 * sizeof(short));
    cudaMemcpy2D(device, 256, &image[400 * 640], 1280, 256, 128, UP); // expect: pitch-overrun "'image' has 614400"
    cudaMemcpy2D(device, 256, &image[352 * 640 + 512], 1280, 256, 128, UP);
}

void tiles(const float *host, int count)
{
    float *device;
    size_t pitch;
    cudaMallocPitch(&device, &pitch, 64 * sizeof(float), 1000);
    for (int y = 0; y < 1000; y += 64)
        cudaMemcpy2D((char *)device + y * pitch, pitch, host, 256, 256, 64, UP); // expect: pitch-overrun "1024 rows"
    for (int y = 0; y < 1000; y += 64)
        if (y + 64 <= 1000)
            cudaMemcpy2D((char *)device + y * pitch, pitch, host, 256, 256, 64, UP);
    for (int y = 0; y < 1000; y += 64)
        cudaMemcpy2D((char *)device + y * pitch, pitch, host, 256, 256, min(64, 1000 - y), UP);
    for (int i = 0; i < count; i++)
        cudaMemcpy2D((char *)device + i * 500 * pitch, pitch, host, 256, 256, 500, UP);
}

void arrays(const float *host)
{
    cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaArray_t plane, line, volume;
    cudaMallocArray(&plane, &format, 300, 200);
    cudaMallocArray(&line, &format, 300);
    cudaMalloc3DArray(&volume, &format, make_cudaExtent(30, 20, 10));
    cudaMemcpy2DToArray(plane, 100 * sizeof(float), 0, host, 1200, 300 * sizeof(float), 200, UP); // expect: pitch-overrun "1600 bytes in a row"
    cudaMemcpy2DToArray(plane, 0, 1, host, 1200, 300 * sizeof(float), 200, UP); // expect: pitch-overrun "201 rows"
    cudaMemcpy2DToArray(line, 0, 0, host, 1200, 300 * sizeof(float), 1, UP);
    cudaMemcpy3DParms job = {};
    job.srcPtr = make_cudaPitchedPtr((void *)host, 30 * sizeof(float), 30, 20);
    job.dstArray = volume;
    job.dstPos = make_cudaPos(0, 0, 5);
    job.extent = make_cudaExtent(30, 20, 10);
    job.kind = UP;
    cudaMemcpy3D(&job); // expect: pitch-overrun "15 slices"
}

void sizes_of_a_slice_swapped(int nx, int ny, int nz)
{
    std::vector<float> host(nx * ny * nz);
    cudaPitchedPtr device;
    cudaExtent extent = make_cudaExtent(nx * sizeof(float), ny, nz);
    cudaMalloc3D(&device, extent);
    cudaMemcpy3DParms job = {};
    job.srcPtr = make_cudaPitchedPtr(host.data(), nx * sizeof(float), ny, nz); // expect: pitch-overrun "slice height"
    job.dstPtr = device;
    job.extent = extent;
    job.kind = UP;
    cudaMemcpy3D(&job);
}

void slices_of_a_volume(const float *host)
{
    cudaPitchedPtr volume;
    cudaMalloc3D(&volume, make_cudaExtent(50 * sizeof(float), 40, 30));
    cudaMemcpy2D(volume.ptr, volume.pitch, host, 200, 200, 40 * 30, UP);
    cudaMemcpy2D((char *)volume.ptr + 29 * 40 * volume.pitch, volume.pitch, host, 200, 200, 40, UP);
    cudaMemcpy2D(volume.ptr, volume.pitch * 40, host, 200, 200, 30, UP);
}

void whole_words_into_the_padding()
{
    CUdeviceptr device;
    size_t pitch;
    cuMemAllocPitch(&device, &pitch, 301, 10, 4);
    cuMemsetD2D32(device, pitch, 0, (301 + 3) / 4, 10);
}

void driver_pitch_left_unspecified(void *host, CUarray array, int w, int h)
{
    CUDA_MEMCPY3D job = {};
    job.srcMemoryType = CU_MEMORYTYPE_ARRAY;
    job.srcArray = array;
    job.dstMemoryType = CU_MEMORYTYPE_HOST;
    job.dstHost = host;
    job.WidthInBytes = 4 * w;
    job.Height = h;
    job.Depth = 2;
    cuMemcpy3D(&job);
}

void unrelated_unknowns(float *to, const float *from, size_t a, size_t b, size_t width, int h, int x, int y)
{
    cudaMemcpy2D(to, a, from, b, width, h, UP);
    float *device;
    size_t pitch;
    cudaMallocPitch(&device, &pitch, a, h);
    cudaMemcpy2D((char *)device + y * pitch + x, pitch, from, b, a - x, h - y, UP);
}

__global__ void crossed(float *image, size_t pitch, int w, int h)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < w && y < h)
        ((float *)((char *)image + x * pitch))[y] = 0; // expect: pitch-overrun "swapped"
}

void kernel_with_crossed_indices(int w, int h)
{
    float *image;
    size_t pitch;
    cudaMallocPitch(&image, &pitch, w * sizeof(float), h);
    crossed<<<dim3((w + 15) / 16, (h + 15) / 16), dim3(16, 16)>>>(image, pitch, w, h);
}

__global__ void slices(cudaPitchedPtr volume, int rows_per_slice, int w, int h, int d)
{
    int x = threadIdx.x, y = blockIdx.x;
    if (x < w && y < h)
        for (int z = 0; z < d; z++)
            ((float *)((char *)volume.ptr + (z * rows_per_slice + y) * volume.pitch))[x] = 0; // expect: pitch-overrun "rows"
}

void slice_pitch_from_the_width()
{
    cudaPitchedPtr volume;
    cudaMalloc3D(&volume, make_cudaExtent(100 * sizeof(float), 60, 20));
    slices<<<64, 128>>>(volume, 100, 100, 60, 20);
}
