// flags: --extend-select pitch
#include <cstdlib>
#include <cuda.h>
#include <vector>

#define UP cudaMemcpyHostToDevice
#define DOWN cudaMemcpyDeviceToHost
#define N 4

void width(const float *host, int w, int h)
{
    float *device;
    size_t pitch;
    cudaMallocPitch(&device, &pitch, w * sizeof(float), h);
    cudaMemcpy2D(device, pitch, host, w * sizeof(float), w, h, UP); // expect: pitch-units "4 * w bytes are due"
    cudaMemcpy2D(device, pitch, host, w, w, h, UP); // expect: pitch-units "width"
    cudaMemcpy2D(device, pitch, host, w, w * sizeof(float), h, UP); // expect: pitch-units "source pitch"
    cudaMemcpy2D(device, pitch / sizeof(float), host, w * sizeof(float), w * sizeof(float), h, UP); // expect: pitch-units "destination pitch"
    cudaMemcpy2D(device, pitch * sizeof(float), host, w * sizeof(float), w * sizeof(float), h, UP); // expect: pitch-units "in bytes already"
    cudaMemcpy2D(device, pitch, host, w * sizeof(float), w * sizeof(float), h * sizeof(float), UP); // expect: pitch-units "rows are due"
    size_t row = w * sizeof(float);
    cudaMemset2D(device, pitch, 0, row * sizeof(float), h); // expect: pitch-units "in bytes already"
}

void tiny_matrix()
{
    int host[N][N], *device;
    size_t pitch;
    cudaMallocPitch(&device, &pitch, N * sizeof(int), N);
    cudaMemcpy2D(device, pitch, host, N * sizeof(int), N, N, UP); // expect: pitch-units
}

void only_parameters(double *to, size_t pitch, const double *from, int w, int h)
{
    cudaMemcpy2D(to, pitch, from, w * sizeof(double), w, h, UP); // expect: pitch-units
    cudaMemcpy2D(to, pitch, from, w, w * sizeof(double), h, UP); // expect: pitch-units
}

template <typename T> struct Plane {
    T *data;
    size_t pitch;
    int w, h;
    void read(T *host) const
    {
        cudaMemcpy2D(host, w * sizeof(T), data, pitch, w, h, DOWN); // expect: pitch-units
    }
};

void members(Plane<short> &plane, short *host)
{
    plane.read(host);
}

void no_sizeof_anywhere(int w, int h)
{
    std::vector<float> host(w * h);
    float *device;
    size_t pitch;
    cudaMallocPitch(&device, &pitch, w, h);
    cudaMemcpy2D(device, pitch, host.data(), w, w, h, UP); // expect: pitch-units
}

void allocation(const float *host, int w, int h)
{
    float *a, *b, *c;
    size_t first, second, third;
    cudaMallocPitch(&a, &first, w, h); // expect: pitch-units "allocation's width"
    cudaMemcpy2D(a, first, host, w * sizeof(float), w * sizeof(float), h, UP);
    cudaMemset2D(a, first, 0, w * sizeof(float), h);
    cudaMallocPitch(&b, &second, w, h * sizeof(float)); // expect: pitch-units "allocation's width"
    cudaMemset2D(b, second, 0, w * sizeof(float), h);
    cudaMallocPitch(&c, &third, w * sizeof(float), h * sizeof(float)); // expect: pitch-units "height"
}

__global__ void fill(float *image, size_t pitch, int w, int h)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < w && y < h)
        ((float *)((char *)image + y * pitch))[x] = 1;
}

void allocation_that_only_a_kernel_uses(int w, int h)
{
    float *image;
    size_t pitch;
    cudaMallocPitch(&image, &pitch, w, h); // expect: pitch-units
    fill<<<dim3(64, 64), dim3(16, 16)>>>(image, pitch, w, h);
}

void element_pitch_for_a_byte_step(int w, int h)
{
    float *image;
    size_t pitch;
    cudaMallocPitch(&image, &pitch, w * sizeof(float), h);
    fill<<<dim3(64, 64), dim3(16, 16)>>>(image, pitch / sizeof(float), w, h); // expect: pitch-units
}

void leading_dimension(int m, int n, int lda)
{
    double *host = new double[lda * n], *device;
    cudaMalloc(&device, m * n * sizeof(double));
    cudaMemcpy2D(device, m * sizeof(double), host, lda, m * sizeof(double), n, UP); // expect: pitch-units "source pitch"
}

void crop_of_a_constant_image()
{
    const int full = 2000, rows = 600, crop = 100;
    float *host = (float *)malloc(full * rows * sizeof(float)), *device;
    cudaMalloc(&device, crop * crop * sizeof(float));
    cudaMemcpy2D(device, crop * sizeof(float), host, full, crop * sizeof(float), crop, UP); // expect: pitch-units "source pitch"
}

void arrays(const float *host, int w, int h)
{
    cudaChannelFormatDesc format = cudaCreateChannelDesc(32, 0, 0, 0, cudaChannelFormatKindFloat);
    cudaArray_t right, wide;
    cudaMallocArray(&right, &format, w, h);
    cudaMallocArray(&wide, &format, w * sizeof(float), h); // expect: pitch-units "elements are due"
    cudaMemcpy2DToArray(right, 0, 0, host, w * sizeof(float), w, h, UP); // expect: pitch-units
    cudaMemcpy2DToArray(wide, 0, 0, host, w * sizeof(float), w * sizeof(float), h, UP);
    cudaMemcpy2DToArray(right, 8, 0, host, w * sizeof(float), (w - 8) * sizeof(float), h, UP); // expect: pitch-units "x position"
    cudaMemcpy2DToArray(right, w / 2, 0, host, w * sizeof(float), w / 2 * sizeof(float), h, UP); // expect: pitch-units "x position"
}

void volume_into_array(float4 *host, int nx, int ny, int nz)
{
    cudaChannelFormatDesc format = cudaCreateChannelDesc<float4>();
    cudaArray_t array;
    cudaMalloc3DArray(&array, &format, make_cudaExtent(nx, ny, nz));
    cudaMemcpy3DParms job = {};
    job.srcPtr = make_cudaPitchedPtr(host, nx * sizeof(float4), nx, ny);
    job.dstArray = array;
    job.kind = UP;
    job.extent = make_cudaExtent(nx * sizeof(float4), ny, nz); // expect: pitch-units "elements are due"
    cudaMemcpy3D(&job);
    job.extent = make_cudaExtent(nx, ny, 0); // expect: pitch-units "moves nothing"
    cudaMemcpy3D(&job);
    job.extent = make_cudaExtent(nx - 2, ny, nz);
    job.dstPos = make_cudaPos(2 * sizeof(float4), 0, 0); // expect: pitch-units "x position"
    cudaMemcpy3D(&job);
    job.dstPos = make_cudaPos(0, 0, 0);
    job.extent.width = nx;
    job.srcPtr = make_cudaPitchedPtr(host, nx, nx, ny); // expect: pitch-units "source pitch"
    cudaMemcpy3D(&job);
}

void one_extent_for_array_and_memory(int n)
{
    cudaExtent extent = make_cudaExtent(n, n, n); // expect: pitch-units "allocation's width"
    cudaPitchedPtr memory;
    cudaMalloc3D(&memory, extent);
    cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaArray_t array;
    cudaMalloc3DArray(&array, &format, extent);
    cudaMemcpy3DParms job = {};
    job.srcPtr = memory;
    job.dstArray = array;
    job.extent = extent;
    job.kind = cudaMemcpyDeviceToDevice;
    cudaMemcpy3D(&job);
}

void volume_in_linear_memory(float *host, int nx, int ny, int nz)
{
    cudaPitchedPtr device;
    cudaMalloc3D(&device, make_cudaExtent(nx * sizeof(float), ny, nz));
    cudaMemset3D(device, 0, make_cudaExtent(nx, ny, nz)); // expect: pitch-units
    cudaMemcpy3DParms job = {};
    job.srcPtr = make_cudaPitchedPtr(host, nx * sizeof(float), nx, ny);
    job.dstPtr = device;
    job.extent.width = nx; // expect: pitch-units
    job.extent.height = ny;
    job.extent.depth = nz;
    job.kind = UP;
    cudaMemcpy3D(&job);
}

void driver(const float *host, int w, int h)
{
    CUdeviceptr device;
    size_t pitch;
    cuMemAllocPitch(&device, &pitch, w * sizeof(float), h, 4);
    cuMemsetD2D32(device, pitch, 0, w * sizeof(float), h); // expect: pitch-units "elements are due"
    cuMemsetD2D8(device, pitch, 0, w, h); // expect: pitch-units
    CUDA_ARRAY_DESCRIPTOR descriptor = {};
    descriptor.Width = w;
    descriptor.Height = h;
    descriptor.Format = CU_AD_FORMAT_FLOAT;
    descriptor.NumChannels = 2;
    CUarray array;
    cuArrayCreate(&array, &descriptor);
    CUDA_MEMCPY2D job = {};
    job.srcMemoryType = CU_MEMORYTYPE_HOST;
    job.srcHost = host;
    job.srcPitch = w * sizeof(float2);
    job.dstMemoryType = CU_MEMORYTYPE_ARRAY;
    job.dstArray = array;
    job.WidthInBytes = w; // expect: pitch-units "8 * w bytes are due"
    job.Height = h;
    cuMemcpy2D(&job);
}

texture<float, 2> old_texture;

void textures(int w, int h)
{
    float *device;
    size_t pitch;
    cudaMallocPitch(&device, &pitch, w * sizeof(float), h);
    cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaBindTexture2D(0, old_texture, device, format, w, h, pitch);
    cudaBindTexture2D(0, old_texture, device, format, w * sizeof(float), h, pitch); // expect: pitch-units
    cudaBindTexture2D(0, old_texture, device, w, h, pitch / sizeof(float)); // expect: pitch-units
    cudaResourceDesc resource;
    memset(&resource, 0, sizeof resource);
    resource.resType = cudaResourceTypePitch2D;
    resource.res.pitch2D.devPtr = device;
    resource.res.pitch2D.desc = format;
    resource.res.pitch2D.width = w * sizeof(float); // expect: pitch-units
    resource.res.pitch2D.height = h;
    resource.res.pitch2D.pitchInBytes = pitch;
    cudaTextureDesc sampling = {};
    cudaTextureObject_t object;
    cudaCreateTextureObject(&object, &resource, &sampling, nullptr);
}

void count_that_is_scaled_elsewhere(float *totals, int n, int rows)
{
    int *queues;
    size_t pitch;
    cudaMemset(totals, 0, n * sizeof(float));
    cudaMallocPitch(&queues, &pitch, n + 1, rows); // expect: pitch-units
}

void one_of_two_that_share_a_pitch()
{
    float *a, *b;
    size_t pitch;
    cudaMallocPitch(&a, &pitch, 640 * sizeof(float), 480);
    cudaMallocPitch(&b, &pitch, 640, 480); // expect: pitch-units
    cudaMemset2D(a, pitch, 0, 640 * sizeof(float), 480);
}

void untyped_pixels(cudaArray_t array, const void *pixels, int w, int h)
{
    cudaMemcpy2DToArray(array, 0, 0, pixels, w * sizeof(uchar4), w, h, UP); // expect: pitch-units
}

void level_of_a_mipmap(void *pixels, int w, int h)
{
    cudaChannelFormatDesc format = cudaCreateChannelDesc<uchar4>();
    cudaMipmappedArray_t mipmap;
    cudaMallocMipmappedArray(&mipmap, &format, make_cudaExtent(w, h, 0), 4);
    cudaMemcpy3DParms job = {};
    cudaGetMipmappedArrayLevel(&job.dstArray, mipmap, 0);
    job.srcPtr = make_cudaPitchedPtr(pixels, w, w, h); // expect: pitch-units
    job.extent = make_cudaExtent(w, h, 1);
    job.kind = UP;
    cudaMemcpy3D(&job);
}

void texels_kept_as_floats(float *host, int n)
{
    cudaChannelFormatDesc format = cudaCreateChannelDesc<float4>();
    cudaMemcpy3DParms job = {};
    job.extent = make_cudaExtent(n, n, n);
    cudaMalloc3DArray(&job.dstArray, &format, job.extent);
    job.srcPtr = make_cudaPitchedPtr(host, n, n, n); // expect: pitch-units "16 * n bytes are due"
    job.kind = UP;
    cudaMemcpy3D(&job);
}
