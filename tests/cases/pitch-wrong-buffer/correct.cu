// flags: --extend-select pitch
#include <cassert>
#include <cstdlib>
#include <vector>

#define UP cudaMemcpyHostToDevice
#define DOWN cudaMemcpyDeviceToHost

void *allocate_somehow(size_t bytes);
void reconfigure();
int width, height;

void host_mirror(int w, int h)
{
    float *device;
    size_t pitch;
    cudaMallocPitch(&device, &pitch, w * sizeof(float), h);
    std::vector<float> mirror(pitch / sizeof(float) * h);
    char *bytes = (char *)malloc(pitch * h);
    void *unknown = allocate_somehow(pitch * h);
    cudaMemcpy2D(mirror.data(), pitch, device, pitch, w * sizeof(float), h, DOWN);
    cudaMemcpy2D(bytes, pitch, device, pitch, w * sizeof(float), h, DOWN);
    cudaMemcpy2D(unknown, pitch, device, pitch, w * sizeof(float), h, DOWN);
    cudaMemcpy(bytes, device, pitch * h, DOWN);
}

void equal_widths(const float *host, int w, int h)
{
    float *a, *b;
    int *c;
    size_t pitch;
    cudaMallocPitch(&a, &pitch, w * sizeof(float), h);
    cudaMallocPitch(&b, &pitch, sizeof(float) * w, 2 * h);
    cudaMallocPitch(&c, &pitch, w << 2, h);
    cudaMemcpy2D(a, pitch, host, w * 4, w * 4, h, UP);
    cudaMemcpy2D(b, pitch, a, pitch, w * 4, h, cudaMemcpyDeviceToDevice);
}

void width_in_a_global()
{
    float *a, *b;
    size_t pitch;
    cudaMallocPitch(&a, &pitch, width * sizeof(float), height);
    reconfigure();
    cudaMallocPitch(&b, &pitch, width * sizeof(float), height);
    cudaMemset2D(a, pitch, 0, width * sizeof(float), height);
}

void pitches_compared(int w, int v, int h)
{
    float *a, *b;
    size_t first, second;
    cudaMallocPitch(&a, &first, w * sizeof(float), h);
    cudaMallocPitch(&b, &second, v * sizeof(float), h);
    assert(first == second);
    cudaMemset2D(b, first, 0, v * sizeof(float), h);
}

void widths_compared(int w, int v, int h)
{
    if (w != v)
        return;
    float *a, *b;
    size_t pitch;
    cudaMallocPitch(&a, &pitch, w * sizeof(float), h);
    cudaMallocPitch(&b, &pitch, v * sizeof(float), h);
    cudaMemset2D(a, pitch, 0, w * sizeof(float), h);
}

void one_row(int w, int h)
{
    std::vector<float> row(w);
    float *device;
    size_t pitch;
    cudaMallocPitch(&device, &pitch, w * sizeof(float), h);
    cudaMemcpy2D(row.data(), pitch, device, pitch, w * sizeof(float), 1, DOWN);
}

void roomy_staging_buffer()
{
    char *staging;
    float *device;
    size_t pitch;
    cudaMallocHost(&staging, 64 << 20);
    cudaMallocPitch(&device, &pitch, 1000 * sizeof(float), 600);
    cudaMemcpy2D(staging, pitch, device, pitch, 1000 * sizeof(float), 600, DOWN);
}

void dense_twin_with_the_same_pitch(int w, int h)
{
    float *a, *b;
    size_t pitch;
    cudaMallocPitch(&a, &pitch, w * sizeof(float), h);
    cudaMalloc(&b, pitch * h);
    cudaMemcpy2D(b, pitch, a, pitch, w * sizeof(float), h, cudaMemcpyDeviceToDevice);
}

void device_parameter_of_equal_width(float *theirs, int w, int h)
{
    float *ours;
    size_t pitch;
    cudaMallocPitch(&ours, &pitch, w * sizeof(float), h);
    cudaMemcpy2D(ours, pitch, theirs, pitch, w * sizeof(float), h, cudaMemcpyDeviceToDevice);
}

void one_variable_reused_in_turn(const float *host, int w, int h)
{
    float *level[12];
    size_t pitch;
    for (int i = 0; i < 12; i++, w /= 2, h /= 2) {
        cudaMallocPitch(&level[i], &pitch, w * sizeof(float), h);
        cudaMemcpy2D(level[i], pitch, host, w * sizeof(float), w * sizeof(float), h, UP);
    }
}

void pitches_in_arrays(int w, int h, int levels)
{
    std::vector<float *> level(levels);
    std::vector<size_t> pitch(levels);
    for (int i = 0; i < levels; i++)
        cudaMallocPitch(&level[i], &pitch[i], (w >> i) * sizeof(float), h >> i);
    for (int i = levels - 1; i >= 0; i--)
        cudaMemset2D(level[i], pitch[i], 0, (w >> i) * sizeof(float), h >> i);
}

void either_kind_of_allocation(bool padded, const float *host, int w, int h)
{
    float *device;
    size_t pitch = w * sizeof(float);
    if (padded)
        cudaMallocPitch(&device, &pitch, w * sizeof(float), h);
    else
        cudaMalloc(&device, pitch * h);
    cudaMemcpy2D(device, pitch, host, w * sizeof(float), w * sizeof(float), h, UP);
}

void widest_pitch_for_both(int w, int h)
{
    float *wide, *narrow;
    size_t pitch;
    cudaMallocPitch(&wide, &pitch, 2 * w * sizeof(float), h);
    size_t same;
    cudaMallocPitch(&narrow, &same, pitch, h);
    cudaMemset2D(narrow, pitch, 0, w * sizeof(float), h);
}
