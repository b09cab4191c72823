__global__ void blur(float *image) { image[threadIdx.x] *= 0.5f; }

void blur_async(float *image) { blur<<<1, 256>>>(image); }

void blur_and_wait(float *image)
{
    blur_async(image);
    cudaDeviceSynchronize();
}
