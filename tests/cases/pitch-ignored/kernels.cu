// flags: --extend-select pitch
#define GRID dim3((w + 15) / 16, (h + 15) / 16), dim3(16, 16)
#define XY int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y

struct Image {
    float *data;
    size_t pitch;
    int w, h;
    Image(int w, int h) : w(w), h(h)
    {
        cudaMallocPitch(&data, &pitch, w * sizeof(float), h);
        cudaMemset2D(data, pitch, 0, w * sizeof(float), h);
    }
};

__global__ void by_width(float *out, const float *in, int w, int h)
{
    XY;
    if (x < w && y < h)
        out[y * w + x] = in[y * w + x]; // expect: pitch-ignored "kernel 'by_width'"
}

__global__ void clamped(float *sum, Image image)
{
    XY;
    atomicAdd(sum, image.data[min(y, image.h - 1) * image.w + min(x, image.w - 1)]); // expect: pitch-ignored
}

__global__ void grid_stride(float *data, int n)
{
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        data[i] *= 2; // expect: pitch-ignored
}

__global__ void row_per_block(float *data)
{
    data[blockIdx.x * blockDim.x + threadIdx.x] = 0; // expect: pitch-ignored
}

__global__ void down_a_column(float *data, int w, int h)
{
    float *at = data + blockIdx.x * blockDim.x + threadIdx.x;
    for (int y = 0; y < h; y++, at += w)
        *at = 0; // expect: pitch-ignored
}

__global__ void as_rows(float (*data)[100])
{
    XY;
    if (x < 100 && y < 60)
        data[y][x] = 0; // expect: pitch-ignored
}

__global__ void strided(float *data, int stride, int w, int h)
{
    XY;
    if (x < w && y < h)
        data[y * stride + x] = 0;
}

void faults(float *sum, int w, int h)
{
    Image a(w, h), b(w, h), small(100, 60);
    by_width<<<GRID>>>(a.data, b.data, w, h);
    clamped<<<GRID>>>(sum, a);
    grid_stride<<<64, 256>>>(a.data, w * h);
    row_per_block<<<60, 100>>>(small.data);
    down_a_column<<<w / 256, 256>>>(a.data, w, h);
    as_rows<<<dim3(7, 4), dim3(16, 16)>>>((float (*)[100])small.data);
    strided<<<GRID>>>(a.data, w, w, h); // expect: pitch-ignored "stride 'w'"
    strided<<<GRID>>>(a.data, a.pitch / sizeof(float), w, h);
}

__global__ void dense_slices(cudaPitchedPtr volume, int w, int h, int d)
{
    XY;
    for (int z = 0; z < d; z++)
        ((float *)((char *)volume.ptr + y * volume.pitch))[z * w * h + x] = 0; // expect: pitch-ignored
}

__global__ void padded_slices(cudaPitchedPtr volume, int h, int d)
{
    XY;
    for (int z = 0; z < d; z++)
        ((float *)((char *)volume.ptr + (z * h + y) * volume.pitch))[x] = 0;
}

void volumes(int w, int h, int d)
{
    cudaPitchedPtr volume;
    cudaMalloc3D(&volume, make_cudaExtent(w * sizeof(float), h, d));
    dense_slices<<<GRID>>>(volume, w, h, d);
    padded_slices<<<GRID>>>(volume, h, d);
}

__constant__ int constant_stride;

__global__ void stride_from_memory(float *data, int w, int h)
{
    XY;
    if (x < w && y < h)
        data[y * constant_stride + x] = 0;
}

__global__ void top_row(float *data, int w)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < w)
        data[i] = 1;
}

__global__ void padding_and_all(float *data, size_t n)
{
    size_t i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        data[i] = 1;
}

__global__ void row_table(float *data, const int *starts, int w)
{
    for (int x = threadIdx.x; x < w; x += blockDim.x)
        data[starts[blockIdx.x] + x] = 0;
}

__global__ void from_a_flat_index(float *data, size_t pitch, int w, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        ((float *)((char *)data + i / w * pitch))[i - i / w * w] = 0;
}

__global__ void sampled(float *out, const float2 *at, Image image, float scale)
{
    XY;
    const float *row = (float *)((char *)image.data + (int)(at[x].y * image.h) * image.pitch);
    out[x] = row[(int)(at[x].x * image.w)] + row[(int)(y * scale * image.w)];
}

int stride_of(size_t pitch);

void correct(float *out, const float2 *at, const int *starts, int w, int h, int some)
{
    Image a(w, h), narrow(64, 4000);
    stride_from_memory<<<GRID>>>(a.data, w, h);
    sampled<<<GRID>>>(out, at, a, 0.001f);
    sampled<<<GRID>>>(out, at, narrow, 0.001f);
    strided<<<GRID>>>(a.data, stride_of(a.pitch), w, h);
    top_row<<<(w + 255) / 256, 256>>>(a.data, w);
    top_row<<<16, 256>>>(narrow.data, 64);
    top_row<<<16, 64>>>(narrow.data, some);
    padding_and_all<<<(a.pitch / 4 * h + 255) / 256, 256>>>(a.data, a.pitch / 4 * h);
    row_table<<<h, 128>>>(a.data, starts, w);
    from_a_flat_index<<<(w * h + 255) / 256, 256>>>(a.data, a.pitch, w, w * h);
    from_a_flat_index<<<1000, 256>>>(narrow.data, narrow.pitch, 64, 64 * 4000);
}

__global__ void double_all(float *data, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        data[i] *= 2;
}

void dense_throughout(float *host, int w, int h)
{
    float *data;
    size_t unused;
    cudaMallocPitch(&data, &unused, w * sizeof(float), h);
    cudaMemcpy(data, host, w * h * sizeof(float), cudaMemcpyHostToDevice);
    double_all<<<(w * h + 255) / 256, 256>>>(data, w * h);
    cudaMemcpy(host, data, w * h * sizeof(float), cudaMemcpyDeviceToHost);
}
