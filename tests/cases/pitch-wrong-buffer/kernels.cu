// flags: --extend-select pitch
#define ROW(T, base, pitch, y) ((T *)((char *)(base) + (y) * (pitch)))

__global__ void one_pitch(float *out, const uchar4 *in, size_t pitch, int w, int h)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < w && y < h)
        ROW(float, out, pitch, y)[x] = ROW(uchar4, in, pitch, y)[x].x;
}

void equal_rows_of_other_types(int w, int h)
{
    float *out;
    uchar4 *in;
    size_t out_pitch, in_pitch;
    cudaMallocPitch(&out, &out_pitch, w * sizeof(float), h);
    cudaMallocPitch(&in, &in_pitch, w * sizeof(uchar4), h);
    one_pitch<<<dim3(64, 64), dim3(16, 16)>>>(out, in, in_pitch, w, h);
}

__global__ void transpose(float *out, const float *in, size_t pitch, int w, int h)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < w && y < h)
        ROW(float, out, pitch, x)[y] = ROW(float, in, pitch, y)[x]; // expect: pitch-wrong-buffer "kernel 'transpose'"
}

void transposed_needs_its_own(int w, int h)
{
    float *out, *in;
    size_t out_pitch, in_pitch;
    cudaMallocPitch(&in, &in_pitch, w * sizeof(float), h);
    cudaMallocPitch(&out, &out_pitch, h * sizeof(float), w);
    transpose<<<dim3(64, 64), dim3(16, 16)>>>(out, in, in_pitch, w, h);
}

__global__ void widen(float *out, size_t out_pitch, const unsigned char *in, size_t in_pitch, int w, int h)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < w && y < h)
        ROW(float, out, out_pitch, y)[x] = in[y * in_pitch + x];
}

void swapped_arguments()
{
    float *out;
    unsigned char *in;
    size_t out_pitch, in_pitch;
    cudaMallocPitch(&out, &out_pitch, 700 * sizeof(float), 500);
    cudaMallocPitch(&in, &in_pitch, 700, 500);
    widen<<<dim3(44, 32), dim3(16, 16)>>>(out, out_pitch, in, in_pitch, 700, 500);
    widen<<<dim3(44, 32), dim3(16, 16)>>>(out, in_pitch, in, out_pitch, 700, 500); // expect: pitch-wrong-buffer
}

__global__ void threshold(unsigned char *mask, const float *in, int stride, int w, int h)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= w || y >= h)
        return;
    int at = y * stride + x;
    mask[at] = in[at] > 0; // expect: pitch-wrong-buffer "'mask' is dense"
}

void one_index_for_both()
{
    float *in;
    unsigned char *mask;
    size_t pitch;
    cudaMallocPitch(&in, &pitch, 300 * sizeof(float), 200);
    cudaMalloc(&mask, 300 * 200);
    threshold<<<dim3(19, 13), dim3(16, 16)>>>(mask, in, pitch / sizeof(float), 300, 200);
}

__global__ void column_sums(float *sums, const float *a, const float *b, size_t stride, int w, int h)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    if (x >= w)
        return;
    float sum = 0;
    for (int y = 0; y < h; y++, a += stride, b += stride)
        sum += a[x] * b[x]; // expect: pitch-wrong-buffer
    sums[x] = sum;
}

void walked_pointers(int w, int h)
{
    float *sums, *a, *b;
    size_t pitch;
    cudaMalloc(&sums, w * sizeof(float));
    cudaMallocPitch(&a, &pitch, w * sizeof(float), h);
    cudaMalloc(&b, w * h * sizeof(float));
    column_sums<<<(w + 255) / 256, 256>>>(sums, a, b, pitch / 4, w, h);
}

__global__ void pack(float *dense, const float *padded, int stride, int w, int h)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int y = i / stride, x = i - y * stride;
    if (x < w && y < h)
        dense[y * w + x] = padded[i];
}

void coordinates_from_a_padded_index(int w, int h)
{
    float *dense, *padded;
    size_t pitch;
    cudaMallocPitch(&padded, &pitch, w * sizeof(float), h);
    cudaMalloc(&dense, w * h * sizeof(float));
    pack<<<(pitch / 4 * h + 255) / 256, 256>>>(dense, padded, pitch / 4, w, h);
}
