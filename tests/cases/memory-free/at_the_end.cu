// A release that fails unnoticed costs nothing once the program is about to end.
__global__ void fill(float *v) { v[threadIdx.x] = 0; }

int main()
{
    float *early, *late, *device;
    cudaMallocHost(&early, 1024);
    cudaMallocHost(&late, 1024);
    cudaFree(early); // expect: memory-free "warning: "
    cudaMalloc(&device, 1024);
    fill<<<1, 256>>>(device);
    cudaFree(device);
    cudaFree(late); // pedantic: memory-free
}
