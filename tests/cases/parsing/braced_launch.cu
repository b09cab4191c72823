// nvcc takes a launch size in braces, and clang does not.
__global__ void columns_only(float *image, int width)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    if (x < width)
        image[x] += 1;
}

__global__ void whole(float *image, int width, int height)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < width && y < height)
        image[y * width + x] += 1;
}

void rows_repeat_the_work(float *image, unsigned width)
{
    columns_only<<<(width + 15) / 16, {16, 16}>>>(image, width); // expect: kernel-unused-dimension
}

void one_row(float *image, unsigned width)
{
    columns_only<<<{(width + 255) / 256},{256,1,1},0,0>>>(image, width);
}

template <unsigned Side> void tiles(float *image, unsigned width, unsigned height)
{
    whole<<<{(width + Side - 1) / Side, (height + Side - 1) / Side, 1}, dim3{Side, Side}>>>(image, width, height);
}
template void tiles<16>(float *, unsigned, unsigned);
