// flags: --select pitch
#include <cstdint>
#include <cstdio>
#include <cuda.h>
#include <vector>

constexpr int kWidth = 1920, kHeight = 1080, kFrames = 4;

struct Surface {
    uint8_t *luma, *chroma;
    size_t pitch;
};

__global__ void to_rgb(uchar3 *rgb, size_t rgb_pitch, const uint8_t *nv12, size_t pitch, int w, int h)
{
    int x = 2 * (blockIdx.x * blockDim.x + threadIdx.x), y = 2 * (blockIdx.y * blockDim.y + threadIdx.y);
    if (x + 1 >= w || y + 1 >= h)
        return;
    uchar2 uv = *(const uchar2 *)(nv12 + (h + y / 2) * pitch + x);
    for (int dy = 0; dy < 2; dy++) {
        uchar3 *line = (uchar3 *)((uint8_t *)rgb + (y + dy) * rgb_pitch);
        for (int dx = 0; dx < 2; dx++)
            line[x + dx] = make_uchar3(nv12[(y + dy) * pitch + x + dx], uv.x, uv.y);
    }
}

__global__ void planar(float *planes, const uchar3 *rgb, size_t pitch, int w, int h)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < w && y < h) {
        const uint8_t *pixel = (const uint8_t *)rgb + y * pitch + 3 * x;
        for (int c = 0; c < 3; c++)
            planes[(c * h + y) * w + x] = pixel[c];
    }
}

__global__ void words(uint32_t *image, size_t pitch, int w, int h)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y;
    if (x < w / 4 && y < h)
        image[y * (pitch / 4) + x] = ~image[y * (pitch / 4) + x];
}

int main()
{
    Surface surfaces[kFrames];
    std::vector<uint8_t> file(kFrames * kWidth * kHeight * 3 / 2), picture(kWidth * kHeight * 3);
    for (Surface &surface : surfaces) {
        cudaMallocPitch(&surface.luma, &surface.pitch, kWidth, kHeight * 3 / 2);
        surface.chroma = surface.luma + surface.pitch * kHeight;
    }
    uchar3 *rgb;
    size_t rgb_pitch;
    float *planes;
    cudaMallocPitch(&rgb, &rgb_pitch, kWidth * 3, kHeight);
    cudaMalloc(&planes, 3 * kWidth * kHeight * sizeof(float));
    dim3 block(32, 8), grid(kWidth / 32, kHeight / 8);
    for (int i = 0; i < kFrames; i++) {
        const uint8_t *frame = file.data() + i * kWidth * kHeight * 3 / 2;
        Surface &surface = surfaces[i];
        cudaMemcpy2D(surface.luma, surface.pitch, frame, kWidth, kWidth, kHeight, cudaMemcpyHostToDevice);
        cudaMemcpy2D(surface.chroma, surface.pitch, frame + kWidth * kHeight, kWidth, kWidth, kHeight / 2, cudaMemcpyHostToDevice);
        words<<<dim3(2, kHeight), 256>>>((uint32_t *)surface.luma, surface.pitch, kWidth, kHeight);
        to_rgb<<<grid, block>>>(rgb, rgb_pitch, surface.luma, surface.pitch, kWidth, kHeight);
        planar<<<grid, block>>>(planes, rgb, rgb_pitch, kWidth, kHeight);
    }
    Surface &last = surfaces[kFrames - 1];
    cudaMemset2D(last.luma + kWidth * kHeight, last.pitch, 128, kWidth, kHeight / 2); // expect: pitch-ignored
    cudaMemset2D(last.chroma, last.pitch, 128, kWidth, kHeight); // expect: pitch-overrun
    cudaMemcpy2D(picture.data(), kWidth * 3, rgb, rgb_pitch, kWidth * 3, kHeight, cudaMemcpyDeviceToHost);
    cudaMemcpy2D(picture.data(), kWidth * 3, rgb, rgb_pitch, kWidth, kHeight, cudaMemcpyDeviceToHost); // expect: pitch-units
    cudaMemcpy2D(picture.data(), kWidth, rgb, rgb_pitch, kWidth * 3, kHeight, cudaMemcpyDeviceToHost); // expect: pitch-overrun

    uint8_t *bytes;
    size_t pitch;
    const int channels = 3;
    cudaMallocPitch(&bytes, &pitch, kWidth * channels, kHeight);
    cudaMemcpy2D(bytes, pitch, picture.data(), kWidth * channels, kWidth, kHeight, cudaMemcpyHostToDevice); // expect: pitch-units
    cudaMemcpy2D(bytes, pitch, file.data(), kWidth, kWidth, kHeight, cudaMemcpyHostToDevice);
    cudaMallocPitch(&bytes, &pitch, kWidth, kHeight);
    cudaMemcpy2D(bytes, pitch, picture.data(), kWidth * channels, kWidth * channels, kHeight, cudaMemcpyHostToDevice); // expect: pitch-overrun
}
