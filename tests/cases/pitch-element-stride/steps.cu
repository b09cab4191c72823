// flags: --extend-select pitch
#include <cassert>
#include <cstdlib>

#define GRID dim3((w + 15) / 16, (h + 15) / 16), dim3(16, 16)
#define XY int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y

template <typename T> struct Image {
    T *data;
    size_t pitch;
    Image(int w, int h)
    {
        cudaMallocPitch(&data, &pitch, w * sizeof(T), h);
        cudaMemset2D(data, pitch, 0, w * sizeof(T), h);
    }
};

__global__ void indexed(float *a, float *b, size_t pitch)
{
    XY;
    a[y * pitch + x] = 1; // expect: pitch-element-stride "4 times too far"
    b[y * pitch + x] = a[y * pitch + x + 1];
}

__global__ void cast_too_early(void *image, size_t pitch)
{
    XY;
    double *row = (double *)image + y * pitch; // expect: pitch-element-stride "8 times"
    row[x] = 0;
}

__global__ void cast_too_late(float *image, size_t pitch)
{
    XY;
    float *row = (float *)((char *)(image + y * pitch)); // expect: pitch-element-stride
    row[x] = 0;
}

__global__ void walked(int *image, int pitch, int h)
{
    for (int y = 0; y < h; y++) {
        image[threadIdx.x] = y;
        image += pitch; // expect: pitch-element-stride
    }
}

template <typename T> __device__ T &at(const Image<T> &image, int x, int y)
{
    return image.data[y * image.pitch + x]; // expect: pitch-element-stride
}

template <typename T> __global__ void accessor(Image<T> image)
{
    XY;
    at(image, x, y) = T();
}

__global__ void in_a_volume(cudaPitchedPtr volume, int h)
{
    XY;
    float *slice = (float *)volume.ptr + blockIdx.z * volume.pitch * h; // expect: pitch-element-stride
    slice[x] = y;
}

void faults(float *host, int w, int h)
{
    Image<float> a(w, h), b(w, h);
    Image<double> d(w, h);
    Image<int> i(w, h);
    indexed<<<GRID>>>(a.data, b.data, a.pitch);
    cast_too_early<<<GRID>>>(d.data, d.pitch);
    cast_too_late<<<GRID>>>(a.data, a.pitch);
    walked<<<1, w>>>(i.data, i.pitch, h);
    accessor<<<GRID>>>(a);
    cudaPitchedPtr volume;
    cudaMalloc3D(&volume, make_cudaExtent(w * sizeof(float), h, 8));
    in_a_volume<<<dim3(4, 4, 8), dim3(16, 16)>>>(volume, h);
    cudaMemcpy(host, a.data + 3 * a.pitch, w * sizeof(float), cudaMemcpyDeviceToHost); // expect: pitch-element-stride
}

float host_mirror(int w, int h, int x, int y)
{
    Image<float> a(w, h);
    float *mirror = (float *)malloc(a.pitch * h);
    cudaMemcpy(mirror, a.data, a.pitch * h, cudaMemcpyDeviceToHost);
    return mirror[y * a.pitch + x]; // expect: pitch-element-stride
}

void only_parameters(float *device, size_t pitch, const float *host, int top, int w, int h)
{
    cudaMemcpy2D(device + top * pitch, pitch, host, w * sizeof(float), w * sizeof(float), h, cudaMemcpyHostToDevice); // expect: pitch-element-stride
    cudaMemcpy2D((char *)device + 4 * top * pitch, pitch, host, w * sizeof(float), w * sizeof(float), h, cudaMemcpyHostToDevice);
    cudaMemcpy2D(device + top * pitch, pitch * sizeof(float), host, w * sizeof(float), w * sizeof(float), h, cudaMemcpyHostToDevice);
}

__global__ void bounded(float *image, size_t pitch, int w, int h)
{
    XY;
    if (x < w && y < h)
        image[y * pitch + x] = 0; // expect: pitch-element-stride
}

void pitch_of_ones_own(float *host, size_t to_pitch, int top, int w, int h)
{
    float *image;
    size_t row = w * sizeof(float);
    cudaMalloc(&image, row * h);
    bounded<<<GRID>>>(image, row, w, h);
    cudaMemcpy2D(host, to_pitch, &image[top * w * sizeof(float)], row, row, 8, cudaMemcpyDeviceToHost); // expect: pitch-element-stride
    cudaMemcpy2D(host, to_pitch, &image[top * row / sizeof(float)], row, row, 8, cudaMemcpyDeviceToHost);
}

__global__ void divided(uchar3 *image, size_t pitch)
{
    XY;
    image[y * (pitch / sizeof(uchar3)) + x].x = 0; // expect: pitch-element-stride "multiple of 3"
}

__global__ void divided_last(float3 *image, size_t pitch)
{
    XY;
    image[y * pitch / sizeof(float3) + x] = make_float3(0, 0, 0); // expect: pitch-element-stride "multiple of 12"
}

template <typename T> __global__ void strided(T *image, size_t stride)
{
    XY;
    image[y * stride + x] = T();
}

void divisions(int w, int h)
{
    Image<uchar3> colour(w, h);
    Image<float3> normals(w, h);
    divided<<<GRID>>>(colour.data, colour.pitch);
    divided_last<<<GRID>>>(normals.data, normals.pitch);
}

void remainder_tested(int w, int h)
{
    Image<float3> normals(w, h);
    size_t stride = normals.pitch / sizeof(float3);
    assert(normals.pitch % sizeof(float3) == 0);
    strided<<<GRID>>>(normals.data, stride);
}

void quotient_used_throughout(float3 *host, int w, int h)
{
    float3 *normals;
    size_t pitch;
    cudaMallocPitch(&normals, &pitch, w * sizeof(float3), h);
    size_t stride = pitch / sizeof(float3);
    strided<<<GRID>>>(normals, stride);
    cudaMemcpy2D(host, w * sizeof(float3), normals, stride * sizeof(float3), w * sizeof(float3), h, cudaMemcpyDeviceToHost);
}

__global__ void four_rows_each(float *image, size_t pitch)
{
    XY;
    image[4 * y * (pitch >> 2) + x] = 0;
    image[(4 * y + 1) * pitch / 4 + x] = 0;
    *(float *)((char *)image + (4 * y + 2) * pitch + x * sizeof(float)) = 0;
    *(float *)((size_t)image + (4 * y + 3) * pitch + x * sizeof(float)) = 0;
}

void correct(int w, int h)
{
    Image<float> a(w, h);
    Image<unsigned char> mask(w, h);
    Image<double2> wide(w, h);
    four_rows_each<<<GRID>>>(a.data, a.pitch);
    strided<<<GRID>>>(mask.data, mask.pitch);
    strided<<<GRID>>>(wide.data, wide.pitch / sizeof(double2));
    int *labels;
    cudaMalloc(&labels, mask.pitch * h * sizeof(int));
    strided<<<GRID>>>(labels, mask.pitch);
}
